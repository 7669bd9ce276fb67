// Starts nir-lsp, and gives its commands VS Code's own forms: a quick pick, read-only documents and a list of steps.
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient, State } = require("vscode-languageclient/node");
const { Marks } = require("./marks");
const { pickPipeline } = require("./picker");
const { Previews } = require("./previews");

let client;
let previews;

function send(command, parameters, token = new vscode.CancellationTokenSource().token) {
  return client.sendRequest("workspace/executeCommand", { command, arguments: parameters }, token);
}

const ACTIONS = {
  preview: { title: "Preview on", command: "nir.showPipeline" },
  step: { title: "Step through on", command: "nir.showSteps" },
  apply: { title: "Apply to", command: "nir.applyPipeline" },
};

async function choose(uri, line, action = "preview", likeliest = undefined) {
  const pipeline = await pickPipeline({
    title: `${ACTIONS[action].title} ${vscode.workspace.asRelativePath(vscode.Uri.parse(uri))}`,
    passes: await send("nir.listPasses", []),
    findChanging: (token) => send("nir.changingPasses", [uri, line], token),
    likeliest,
  });
  if (pipeline) await send(ACTIONS[action].command, [uri, pipeline, line]);
}

// The shader that a command from the palette is for. A preview stands for the one that it came from.
async function target() {
  const active = vscode.window.activeTextEditor;
  const preview = previews.of(active);
  if (preview) return { ...preview, line: await send("nir.previewedLine", [preview.number]) };
  const isShader = (editor) => editor?.document.languageId === "nir";
  const [editor, other] = isShader(active) ? [active] : vscode.window.visibleTextEditors.filter(isShader);
  if (!editor || other) throw new Error("Put the cursor in a NIR file first.");
  return { uri: editor.document.uri.toString(), line: editor.selection.active.line };
}

async function chooseAtCursor(action) {
  const { uri, line, pipeline } = await target();
  await choose(uri, line, action, pipeline);
}

async function chooseAnalyses() {
  const analyses = await send("nir.listAnalyses", []);
  const items = analyses.map(({ name, summary, shown }) => ({ label: name, description: summary, picked: shown }));
  const picked = await vscode.window.showQuickPick(items, { title: "Show beside each instruction", canPickMany: true });
  if (!picked) return;
  const settings = vscode.workspace.getConfiguration("nir");
  const isGlobal = settings.inspect("analyses").workspaceValue === undefined;
  await settings.update("analyses", picked.map(({ label }) => label), isGlobal);
}

async function reporting(work) {
  const CANCELLED = -32800;
  try {
    await work();
  } catch (error) {
    if (error.code !== CANCELLED) vscode.window.showErrorMessage(error.message);
  }
}

const middleware = {
  executeCommand(command, parameters, next) {
    return command === "nir.choosePass" ? reporting(() => choose(...parameters)) : next(command, parameters);
  },
  window: {
    // A file that is in sight is shown where it is, and not again in the pane that has the focus.
    async showDocument({ uri, selection }) {
      const viewColumn = vscode.window.visibleTextEditors.find((one) => one.document.uri.toString() === uri)?.viewColumn;
      const range = client.protocol2CodeConverter.asRange(selection);
      const editor = await vscode.window.showTextDocument(vscode.Uri.parse(uri), { viewColumn, selection: range });
      editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
      return { success: true };
    },
  },
};

async function start() {
  // A pipeline can name a file of rules, which is run. So package.json keeps an untrusted workspace from setting one.
  // These two settings have the scope "machine", so a workspace cannot set them,
  // and a relative path is taken from the home folder, not from the workspace.
  const settings = vscode.workspace.getConfiguration("nir");
  const server = {
    command: settings.get("serverPath"),
    args: settings.get("plugins").map((file) => `--load-plugin=${file}`),
    options: { cwd: os.homedir() },
  };
  client = new LanguageClient("nir", "NIR", server, {
    documentSelector: [{ language: "nir" }],
    synchronize: { configurationSection: "nir" },
    initializationOptions: { drawsPreviews: true },
    middleware,
  });
  previews.listenTo(client);
  client.onDidChangeState(({ newState }) => newState === State.Stopped && previews.endAll());
  await client.start().catch(() => {
    vscode.window.showErrorMessage("nir-lsp did not start. Install nirkit, or give the command's path in nir.serverPath.");
  });
}

async function stop() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

exports.activate = async (context) => {
  const restart = () => stop().then(start);
  previews = new Previews(context.subscriptions, (number) => send("nir.closePreview", [number]).catch(() => {}));
  new Marks(context.subscriptions);
  context.subscriptions.push(
    vscode.commands.registerCommand("nir.restartServer", restart),
    vscode.commands.registerCommand("nir.showAnalyses", () => reporting(chooseAnalyses)),
    vscode.commands.registerCommand("nir.goToFirstDifference", () =>
      reporting(async () => send("nir.firstDifference", [(await target()).uri])),
    ),
    ...Object.keys(ACTIONS).map((action) =>
      vscode.commands.registerCommand(`nir.${action}`, () => reporting(() => chooseAtCursor(action))),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("nir.serverPath") || change.affectsConfiguration("nir.plugins")) {
        restart();
      }
    }),
  );
  await start();
};

exports.deactivate = stop;
