// Diffs as read-only documents beside the shader, and stepping: a list of passes, with next and previous.
const vscode = require("vscode");

const SCHEME = "nir-preview";

exports.Previews = class {
  #texts = new Map(); // by the query of a document's address, which is new each time
  #shown = 0;
  #steps = [];
  #current = 0;
  #stepsChanged = new vscode.EventEmitter();
  #list;

  constructor(subscriptions) {
    const treeDataProvider = {
      onDidChangeTreeData: this.#stepsChanged.event,
      getChildren: (parent) => (parent ? [] : this.#steps),
      getParent: () => undefined,
      getTreeItem: (step) => ({
        label: step.pass,
        description: step.summary,
        command: { title: "Show", command: "nir.goToStep", arguments: [this.#steps.indexOf(step)] },
      }),
    };
    this.#list = vscode.window.createTreeView("nir.steps", { treeDataProvider });
    subscriptions.push(
      this.#list,
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.#texts.get(uri.query) ?? "This preview is from an earlier session.",
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && this.#texts.delete(uri.query)),
      vscode.commands.registerCommand("nir.nextStep", () => this.#goTo(this.#current + 1)),
      vscode.commands.registerCommand("nir.previousStep", () => this.#goTo(this.#current - 1)),
      vscode.commands.registerCommand("nir.goToStep", (index) => (index === undefined ? this.#pick() : this.#goTo(index))),
    );
  }

  // Each preview takes the place of the one before, unless the user has kept that open.
  async show(name, text) {
    const query = String(++this.#shown);
    this.#texts.set(query, text);
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query });
    const earlier = vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === SCHEME);
    await vscode.window.showTextDocument(uri, { viewColumn: earlier?.viewColumn ?? vscode.ViewColumn.Beside, preview: true });
  }

  async startStepping(pipeline, steps) {
    this.#steps = steps;
    this.#list.description = pipeline;
    this.#stepsChanged.fire();
    await vscode.commands.executeCommand("setContext", "nir.hasSteps", true);
    await this.#goTo(0);
  }

  async #goTo(index) {
    const step = this.#steps[index];
    if (!step) return vscode.window.setStatusBarMessage(`This is the ${index < 0 ? "first" : "last"} step.`, 3000);
    this.#current = index;
    await this.show(`${index + 1} of ${this.#steps.length}, ${step.pass.replaceAll("/", "_")}.diff`, step.diff);
    await this.#list.reveal(step);
  }

  async #pick() {
    const items = this.#steps.map((step, index) => ({ label: `${index + 1}. ${step.pass}`, description: step.summary, index }));
    const picked = await vscode.window.showQuickPick(items, { title: "Go to step" });
    if (picked) await this.#goTo(picked.index);
  }
};
