<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title>
<style>
${style | n}
</style>
</head>
<body>
<aside>
  <h1>${title}</h1>
  <nav id="shaders" aria-label="Shaders"></nav>
  <nav id="passes" aria-label="Passes"></nav>
</aside>
<main>
  <div id="tools">
    <h2><a id="step" title="A link to this step"></a></h2>
    <span id="legend"></span>
    <button id="previous">Previous change <kbd>p</kbd></button>
    <button id="next">Next change <kbd>n</kbd></button>
    <button id="fault" hidden>Next error <kbd>e</kbd></button>
    <label><input id="only" type="checkbox"> Changes only <kbd>c</kbd></label>
    <label><input id="split" type="checkbox"> Side by side <kbd>s</kbd></label>
    <input id="find" type="search" placeholder="Find  /" aria-label="Find in this step">
  </div>
  <section id="details" hidden></section>
  <div id="code" class="code" tabindex="0" role="listbox" aria-label="The shader at this step">
    <div id="sheet"><div id="rows"></div></div>
  </div>
</main>
<footer>
  <section id="story" aria-label="History" aria-live="polite"></section>
  <section id="neighbours" aria-label="The same place in the neighbouring steps"></section>
</footer>
<noscript>This page draws itself with JavaScript. nir-opt --print-changed and nir-diff give the changes as text.</noscript>
<script id="data" type="text/plain">${data}</script>
% for script in scripts:
<script>
${script | n}
</script>
% endfor
</body>
</html>
