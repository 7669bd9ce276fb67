// The quick pick of passes. It opens at once; those that change the function rise when the server has tried them.
const vscode = require("vscode");

function itemsFor(passes, changing, own) {
  const group = (label, members) => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...members.map(({ name, summary }) => ({ label: name, description: summary })),
  ];
  const single = passes.filter(({ kind }) => kind === "pass");
  return [
    ...(own ? [{ label: own, description: "This pipeline, as for nir-opt --passes" }] : []),
    ...group("pipelines", passes.filter(({ kind }) => kind === "pipeline")),
    ...group("change this function", single.filter(({ name }) => changing?.includes(name))),
    ...group(changing ? "other passes" : "passes", single.filter(({ name }) => !changing?.includes(name))),
  ];
}

// The selection can lag behind the typing, so an item counts only if it has the typed letters, in their order.
function isMeant(item, typed) {
  const [label, letters] = [item.label.toLowerCase(), typed.toLowerCase().replace(/\s/g, "")];
  let at = 0;
  const isInLabel = [...letters].every((letter) => (at = label.indexOf(letter, at) + 1));
  return isInLabel || Boolean(item.description?.toLowerCase().includes(typed.toLowerCase()));
}

// Resolves to the text of a pipeline, or to nothing if the user thinks better of it.
exports.pickPipeline = ({ title, passes, findChanging, likeliest }) => {
  const pick = vscode.window.createQuickPick();
  const probe = new vscode.CancellationTokenSource();
  const isListed = (text) => passes.some(({ name }) => name === text);
  const ownPipeline = () => (/[,{(]/.test(pick.value) && !isListed(pick.value) ? pick.value : "");
  let [changing, own, isOpen] = [undefined, "", true];
  const fill = (active) => {
    own = ownPipeline();
    pick.items = itemsFor(passes, changing, own);
    if (active) pick.activeItems = pick.items.filter(({ label }) => label === active);
  };
  Object.assign(pick, { title, busy: true, matchOnDescription: true });
  pick.placeholder = "Choose a pass, or type a pipeline such as inline,fixpoint(cse,dce)";
  if (likeliest) pick.value = likeliest;
  fill(likeliest);
  pick.onDidChangeValue(() => (own !== ownPipeline() || !pick.value) && fill());
  findChanging(probe.token)
    .catch(() => undefined)
    .then((found) => {
      if (!isOpen) return;
      [changing, pick.busy] = [found, false];
      if (!pick.value) fill(pick.activeItems[0]?.label); // a list that is being typed into holds still
    });
  pick.show();
  return new Promise((resolve) => {
    pick.onDidAccept(() => {
      const [item] = pick.selectedItems;
      const pipeline = item && isListed(item.label) && isMeant(item, pick.value) ? item.label : pick.value.trim();
      if (!pipeline) return;
      resolve(pipeline);
      pick.hide();
    });
    pick.onDidHide(() => {
      isOpen = false;
      resolve(undefined);
      probe.cancel();
      pick.dispose();
    });
  });
};
