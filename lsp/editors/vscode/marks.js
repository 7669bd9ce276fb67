// Makes a step that differs stand out: its lines are tinted, and the outline is asked for again.
const vscode = require("vscode");

exports.Marks = class {
  #tint = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("diffEditor.removedTextBackground"),
  });
  #counts = new Map(); // of the differences in each document
  #provider;

  constructor(subscriptions) {
    subscriptions.push(
      this.#tint,
      { dispose: () => this.#provider?.dispose() },
      vscode.languages.onDidChangeDiagnostics(() => this.#draw()),
      vscode.window.onDidChangeVisibleTextEditors(() => this.#draw()),
    );
  }

  #draw() {
    for (const editor of vscode.window.visibleTextEditors) {
      const { uri, languageId } = editor.document;
      const differences = vscode.languages.getDiagnostics(uri).filter(({ source }) => source === "nir-verify");
      // The first related place is the head of the step's dump, under its lens.
      const rangesOf = ({ range, relatedInformation }) => [range, relatedInformation?.[0]?.location.range ?? []].flat();
      editor.setDecorations(this.#tint, differences.flatMap(rangesOf));
      if (languageId === "nir" && differences.length !== (this.#counts.get(uri.toString()) ?? 0)) {
        this.#counts.set(uri.toString(), differences.length);
        this.#refreshOutline();
      }
    }
  }

  // A server cannot say that its symbols have changed, but VS Code asks every provider again when a new one comes.
  #refreshOutline() {
    this.#provider?.dispose();
    this.#provider = vscode.languages.registerDocumentSymbolProvider("nir", { provideDocumentSymbols: () => [] });
  }
};
