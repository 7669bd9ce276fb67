// Starts nir-lsp, and gives its commands VS Code's own forms: a quick pick, read-only documents and a list of steps.
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { pickPipeline } = require("./picker");
const { Previews } = require("./previews");

let client;
let previews;

function send(command, parameters, token = new vscode.CancellationTokenSource().token) {
  return client.sendRequest("workspace/executeCommand", { command, arguments: parameters }, token);
}

async function step(uri, pipeline, line) {
  const steps = await send("nir.pipelineSteps", [uri, pipeline, ...(line === undefined ? [] : [line])]);
  if (steps.length) await previews.startStepping(pipeline, steps);
  else vscode.window.showInformationMessage(`${pipeline} changes nothing here`);
}

const ACTIONS = {
  preview: { title: "Preview", run: (...parameters) => send("nir.showPipeline", parameters) },
  step: { title: "Step through", run: step },
  apply: { title: "Apply", run: (...parameters) => send("nir.applyPipeline", parameters) },
};

async function choose(uri, line, action = "preview") {
  const pipeline = await pickPipeline(
    ACTIONS[action].title,
    await send("nir.listPasses", []),
    (token) => send("nir.changingPasses", [uri, line], token),
  );
  if (pipeline) await ACTIONS[action].run(uri, pipeline, line);
}

// The palette also works while a preview has the focus.
function chooseAtCursor(action) {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const editor = editors.find((one) => one?.document.languageId === "nir");
  if (!editor) throw new Error("Open a NIR file first.");
  return choose(editor.document.uri.toString(), editor.selection.active.line, action);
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
    const own = { "nir.choosePass": choose, "nir.showSteps": step }[command];
    return own ? reporting(() => own(...parameters)) : next(command, parameters);
  },
  window: {
    async showDocument({ uri, selection }) {
      const target = vscode.Uri.parse(uri);
      if (selection) {
        const viewColumn = vscode.window.visibleTextEditors.find((one) => one.document.uri.toString() === uri)?.viewColumn;
        const range = client.protocol2CodeConverter.asRange(selection);
        const editor = await vscode.window.showTextDocument(target, { viewColumn, selection: range });
        editor.revealRange(range, vscode.TextEditorRevealType.AtTop);
      } else {
        const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(target));
        await previews.show(path.posix.basename(target.path), text);
      }
      return { success: true };
    },
  },
};

async function start() {
  // Both settings have the scope "machine", so a workspace cannot set them,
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
    middleware,
  });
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
  previews = new Previews(context.subscriptions);
  context.subscriptions.push(
    vscode.commands.registerCommand("nir.restartServer", restart),
    vscode.commands.registerCommand("nir.showAnalyses", () => reporting(chooseAnalyses)),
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
