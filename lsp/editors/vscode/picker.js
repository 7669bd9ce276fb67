// The quick pick of passes. It opens at once; those that change the function rise when the server has tried them.
const vscode = require("vscode");

function itemsFor(passes, changing, typed) {
  const group = (label, members) => [
    { label, kind: vscode.QuickPickItemKind.Separator },
    ...members.map(({ name, summary }) => ({ label: name, description: summary })),
  ];
  const single = passes.filter(({ kind }) => kind === "pass");
  const isOwn = /[,{(]/.test(typed) && !passes.some(({ name }) => name === typed);
  return [
    ...(isOwn ? [{ label: typed, description: "This pipeline, as for nir-opt --passes" }] : []),
    ...group("pipelines", passes.filter(({ kind }) => kind === "pipeline")),
    ...group("change this function", single.filter(({ name }) => changing?.includes(name))),
    ...group(changing ? "other passes" : "passes", single.filter(({ name }) => !changing?.includes(name))),
  ];
}

// Resolves to the text of a pipeline, or to nothing if the user thinks better of it.
exports.pickPipeline = (title, passes, findChanging) => {
  const pick = vscode.window.createQuickPick();
  const probe = new vscode.CancellationTokenSource();
  let changing;
  let isOpen = true;
  Object.assign(pick, { title, busy: true, matchOnDescription: true, items: itemsFor(passes, changing, "") });
  pick.placeholder = "Choose a pass, or type a pipeline such as inline,fixpoint(cse,dce)";
  pick.onDidChangeValue(() => (pick.items = itemsFor(passes, changing, pick.value)));
  findChanging(probe.token)
    .catch(() => undefined)
    .then((found) => {
      if (!isOpen) return;
      const active = pick.activeItems[0]?.label;
      changing = found;
      Object.assign(pick, { busy: false, items: itemsFor(passes, changing, pick.value) });
      if (active) pick.activeItems = pick.items.filter(({ label }) => label === active);
    });
  pick.show();
  return new Promise((resolve) => {
    pick.onDidAccept(() => {
      resolve(pick.selectedItems[0]?.label ?? pick.value);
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
