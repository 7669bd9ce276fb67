// The server's previews as read-only documents beside their shaders. One with steps shows a step at a time, in the
// same document, so that no press of a key has an editor to open.
const path = require("node:path");
const vscode = require("vscode");
const { StepList } = require("./steps");

const [DIFF, STEPS] = ["nir-preview", "nir-steps"]; // the schemes of their addresses

const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
const tabsOf = (uri) => tabs().filter(({ input }) => input?.uri?.toString() === uri.toString());
const isPreview = (uri) => [DIFF, STEPS].includes(uri?.scheme);

exports.Previews = class {
  #open = new Map(); // by number: what the server sent, with its `address`, its `current` page, and `isPlaced`
  #shown = 0;
  #changed = new vscode.EventEmitter();
  #errors = vscode.languages.createDiagnosticCollection("nir-preview");
  #list;
  #onClose;

  constructor(subscriptions, onClose) {
    this.#onClose = onClose;
    this.#list = new StepList(subscriptions);
    const provider = {
      onDidChange: this.#changed.event,
      provideTextDocumentContent: (uri) => {
        const preview = this.#at(uri);
        return preview ? textOf(preview) : "This preview has ended.";
      },
    };
    const stepping = (work) => (...parameters) => this.#list.preview && work(this.#list.preview, ...parameters);
    subscriptions.push(
      this.#errors,
      ...[DIFF, STEPS].map((scheme) => vscode.workspace.registerTextDocumentContentProvider(scheme, provider)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => isPreview(document.uri) && this.#settle(this.#at(document.uri))),
      vscode.window.onDidChangeVisibleTextEditors((editors) => editors.forEach((editor) => this.#settle(this.of(editor)))),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.length && this.#endOrphans(closed)),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.of(editor)?.hasSteps && this.#list.show(this.of(editor))),
      vscode.commands.registerCommand("nir.nextStep", stepping((one) => this.#goTo(one, one.current + 1))),
      vscode.commands.registerCommand("nir.previousStep", stepping((one) => this.#goTo(one, one.current - 1))),
      vscode.commands.registerCommand("nir.goToStep", stepping(async (one, index) => {
        index ??= await this.#list.pick();
        if (index !== undefined) await this.#goTo(one, index);
      })),
    );
    vscode.window.tabGroups.close(tabs().filter(({ input }) => isPreview(input?.uri))); // of an earlier window
  }

  listenTo(client) {
    const toOpen = (work) => (message) => this.#open.has(message.number) && work(this.#open.get(message.number), message);
    client.onNotification("nir/showPreview", (preview) => this.#add(preview));
    client.onNotification("nir/renewPreview", toOpen((preview, { pages }) => this.#renew(preview, pages)));
    client.onNotification("nir/judgedPage", toOpen((preview, { index, page }) => this.#judged(preview, index, page)));
    client.onNotification("nir/endPreview", toOpen((preview) => this.#end(preview)));
  }

  of(editor) {
    return editor && this.#at(editor.document.uri);
  }

  endAll() {
    for (const preview of this.#open.values()) this.#end(preview);
  }

  #at(uri) {
    return [...this.#open.values()].find(({ address }) => address.toString() === uri.toString());
  }

  async #add(preview) {
    const name = `${preview.title} ${preview.hasSteps ? "steps " : ""}· ${path.posix.basename(vscode.Uri.parse(preview.uri).path)}`;
    // By this folder, package.json gives the document its language.
    const location = `/.nir-preview/${++this.#shown}/${name.replaceAll("/", "_")}`;
    preview.address = vscode.Uri.from({ scheme: preview.hasSteps ? STEPS : DIFF, path: location });
    preview.current = Math.max(preview.pages.findIndex(({ focus }) => focus !== null), 0);
    this.#open.set(preview.number, preview);
    await this.#show(preview);
    if (!this.#open.has(preview.number)) return this.#end(preview);
    if (preview.hasSteps) await this.#list.show(preview);
    this.#draw(preview);
  }

  // Each preview takes the place of the one before, unless the user has kept that open.
  async #show(preview) {
    const earlier = vscode.window.visibleTextEditors.find(({ document }) => isPreview(document.uri));
    const viewColumn = tabsOf(preview.address)[0]?.group.viewColumn ?? earlier?.viewColumn ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(preview.address, { viewColumn, preview: true });
  }

  // The same pass stays in sight, if it still changes something.
  #renew(preview, pages) {
    const { title } = preview.pages[preview.current];
    if (pages[preview.current]?.title !== title) preview.current = Math.max(pages.findIndex((page) => page.title === title), 0);
    preview.pages = pages;
    this.#draw(preview);
    vscode.window.setStatusBarMessage(`${preview.title} ran again`, 3000);
  }

  #judged(preview, index, page) {
    preview.pages[index] = page;
    if (index === preview.current) this.#draw(preview);
    else this.#list.update(preview);
  }

  async #goTo(preview, index) {
    if (!preview.pages[index]) return vscode.window.setStatusBarMessage(`This is the ${index < 0 ? "first" : "last"} step.`, 3000);
    Object.assign(preview, { current: index, isPlaced: false });
    this.#draw(preview);
    if (!editorsOf(preview).length) await this.#show(preview);
  }

  #draw(preview) {
    this.#changed.fire(preview.address);
    this.#list.update(preview);
    this.#settle(preview);
  }

  // Once the document holds the page: mark the instruction that goes wrong, and bring the function's change into sight.
  #settle(preview) {
    const [editor] = preview ? editorsOf(preview) : [];
    const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === preview?.address.toString());
    if (!document || document.getText() !== textOf(preview)) return;
    const lineOf = (index) => document.lineAt(index + (preview.hasSteps ? 1 : 0));
    const { guilty, focus, title } = preview.pages[preview.current];
    this.#errors.set(preview.address, guilty === null ? [] : [errorAt(lineOf(guilty), title)]);
    if (!editor || preview.isPlaced) return;
    preview.isPlaced = true;
    const { start } = focus === null ? document.lineAt(0).range : lineOf(focus).range;
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(new vscode.Range(0, 0, 0, 0), vscode.TextEditorRevealType.AtTop);
    editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  // A preview ends with its own tab, or with its shader's. VS Code may keep a document for minutes after that.
  #endOrphans(closed) {
    const isGone = (uri) => closed.some(({ input }) => input?.uri?.toString() === uri.toString()) && !tabsOf(uri).length;
    for (const preview of this.#open.values()) {
      if (!isGone(preview.address) && !isGone(preview.uri)) continue;
      this.#end(preview);
      this.#onClose(preview.number);
    }
  }

  #end(preview) {
    this.#open.delete(preview.number);
    this.#errors.delete(preview.address);
    if (this.#list.preview === preview) this.#list.show([...this.#open.values()].findLast(({ hasSteps }) => hasSteps));
    vscode.window.tabGroups.close(tabsOf(preview.address));
  }
};

function editorsOf({ address }) {
  return vscode.window.visibleTextEditors.filter(({ document }) => document.uri.toString() === address.toString());
}

function textOf({ pages, current, hasSteps }) {
  const { title, text } = pages[current];
  return hasSteps ? `# step ${current + 1} of ${pages.length}: ${title}\n${text}` : text;
}

function errorAt({ text, lineNumber }, pass) {
  const range = new vscode.Range(lineNumber, text.slice(1).search(/\S|$/) + 1, lineNumber, text.length);
  return Object.assign(new vscode.Diagnostic(range, `${pass} changes what the shader does`), { source: "nir-verify" });
}
