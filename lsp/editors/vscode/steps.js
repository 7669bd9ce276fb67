// The list of a preview's steps in the explorer, each with its verdict.
const path = require("node:path");
const vscode = require("vscode");

const ICONS = {
  "": ["circle-outline"],
  proved: ["pass-filled", "testing.iconPassed"],
  equal: ["pass", "testing.iconPassed"],
  differs: ["error", "errorForeground"],
  inconclusive: ["question", "editorWarning.foreground"],
};

const describe = ({ status, summary }) => [status, summary].filter(Boolean).join(" · ");

exports.StepList = class {
  preview; // whose steps are listed, if any
  #changed = new vscode.EventEmitter();
  #view;

  constructor(subscriptions) {
    // An element is a step's number, from 1.
    const treeDataProvider = {
      onDidChangeTreeData: this.#changed.event,
      getChildren: (parent) => (parent ? [] : (this.preview?.pages.map((_, index) => index + 1) ?? [])),
      getParent: () => undefined,
      getTreeItem: (number) => this.#item(number),
    };
    this.#view = vscode.window.createTreeView("nir.steps", { treeDataProvider });
    subscriptions.push(this.#view);
  }

  #item(number) {
    const page = this.preview?.pages[number - 1];
    if (!page) return {};
    const [icon, colour] = ICONS[page.status];
    return {
      id: String(number),
      label: page.title,
      description: describe(page),
      iconPath: new vscode.ThemeIcon(icon, colour && new vscode.ThemeColor(colour)),
      command: { title: "Show", command: "nir.goToStep", arguments: [number - 1] },
    };
  }

  async show(preview) {
    if (preview === this.preview) return;
    this.preview = preview;
    this.#view.description = preview && `${preview.title} · ${path.posix.basename(vscode.Uri.parse(preview.uri).path)}`;
    await vscode.commands.executeCommand("setContext", "nir.hasSteps", Boolean(preview));
    this.update(preview, true);
  }

  update(preview, isNew = false) {
    if (preview !== this.preview) return;
    this.#changed.fire();
    // Revealing opens the list, which a verdict that comes in must not do. A later update may overtake it.
    if (preview && (isNew || this.#view.visible)) this.#view.reveal(preview.current + 1).then(undefined, () => {});
  }

  async pick() {
    const items = this.preview.pages.map((page, index) => ({ label: `${index + 1}. ${page.title}`, description: describe(page), index }));
    return (await vscode.window.showQuickPick(items, { title: "Go to step" }))?.index;
  }
};
