"""A small editor over pytest-lsp, for driving a real `nir-lsp` process."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from copy import deepcopy
from itertools import count
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

SERVER = str(Path(sys.executable).with_name("nir-lsp"))
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}
_PATIENCE = 60  # seconds after which a test fails, rather than hangs


@asynccontextmanager
async def running_editor(*arguments, encoding="utf-16", options=None, shuts_down=True, takes_edits=True):
    client = await ClientServerConfig(server_command=[SERVER, *arguments]).start()
    # lsprotocol takes any code action that has a command for a bare command.
    converter = client.protocol.fm.converter
    converter.register_structure_hook(
        lsp.Command | lsp.CodeAction, lambda item, _: converter.structure(item, lsp.CodeAction)
    )
    capabilities = deepcopy(client_capabilities("visual-studio-code"))
    capabilities.general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
    capabilities.workspace.apply_edit = takes_edits
    editor = Editor(client, encoding)
    await client.initialize_session(lsp.InitializeParams(capabilities, initialization_options=options))
    try:
        yield editor
    finally:
        if shuts_down:
            await client.shutdown_session()
        await client.stop()


async def until(condition):
    async with asyncio.timeout(_PATIENCE):
        while not condition():
            await asyncio.sleep(0.002)


class Editor:
    def __init__(self, client, encoding):
        self.client, self.encoding = client, encoding
        self.edits = []  # that the server asked for
        self.questions = []
        self.answer = 0  # the index of the choice that it makes, or None to dismiss a question
        self.published = {}
        self.first_texts = {}  # of each preview, as it was when it opened
        self._numbers = count()
        features = client.protocol.fm.features

        def publish(params):
            self.published[params.uri] = params

        def apply_edit(params):
            self.edits.append(params.edit)
            return lsp.ApplyWorkspaceEditResult(True)

        def choose(params):
            self.questions.append(params)
            return None if self.answer is None else params.actions[self.answer]

        def show(params):
            client.shown_documents.append(params)
            if params.uri.endswith(".diff"):
                self.first_texts[params.uri] = Path(to_fs_path(params.uri)).read_text()
            return lsp.ShowDocumentResult(True)

        features[lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = publish
        features[lsp.WORKSPACE_APPLY_EDIT] = apply_edit
        features[lsp.WINDOW_SHOW_MESSAGE_REQUEST] = choose
        features[lsp.WINDOW_SHOW_DOCUMENT] = show

    def open(self, text):
        buffer = Buffer(self, f"file:///shader-{next(self._numbers)}.nir", text)
        self.client.text_document_did_open(
            lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(buffer.uri, "nir", 0, text))
        )
        return buffer

    async def preview(self, buffer, pipeline, command="nir.showPipeline"):
        """The file that a command opens."""
        await self.execute(command, buffer.uri, pipeline)
        return Path(to_fs_path(self.client.shown_documents.pop().uri))

    async def execute(self, command, *arguments):
        return await self.client.workspace_execute_command_async(lsp.ExecuteCommandParams(command, list(arguments)))


class Buffer:
    def __init__(self, editor, uri, text):
        self.editor, self.client, self.uri, self.text, self.version = editor, editor.client, uri, text, 0
        self.id = lsp.TextDocumentIdentifier(uri)
        self._codec, self._unit = _CODECS[editor.encoding]

    @property
    def lines(self):
        return self.text.split("\n")

    @property
    def whole(self):
        return lsp.Range(lsp.Position(0, 0), lsp.Position(len(self.lines), 0))

    def position(self, row, column):
        return lsp.Position(row, len(self.lines[row][:column].encode(self._codec)) // self._unit)

    def at(self, marked):
        """The position of the `|` in some text that the buffer holds."""
        before = self.text[: self.text.index(marked.replace("|", "")) + marked.index("|")].split("\n")
        return self.position(len(before) - 1, len(before[-1]))

    def _offset(self, position):
        above = sum(len(line) + 1 for line in self.lines[: position.line])
        line = "".join(self.lines[position.line : position.line + 1]).encode(self._codec)
        return above + len(line[: position.character * self._unit].decode(self._codec))

    def covered(self, range):
        return self.text[self._offset(range.start) : self._offset(range.end)]

    def apply(self, edits):
        """Make edits, and send them to the server one by one."""
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = self._offset(edit.range.start), self._offset(edit.range.end)
            self.text = self.text[:start] + edit.new_text + self.text[end:]
            self._send(lsp.TextDocumentContentChangePartial(edit.range, edit.new_text))

    def replace_all(self, text):
        self.text = text
        self._send(lsp.TextDocumentContentChangeWholeDocument(text))

    def _send(self, change):
        self.version += 1
        versioned = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(versioned, [change]))

    async def diagnostics(self):
        published = self.editor.published
        await until(lambda: self.uri in published and published[self.uri].version == self.version)
        return list(published[self.uri].diagnostics)

    async def faults(self):
        return [found for found in await self.diagnostics() if found.severity != lsp.DiagnosticSeverity.Hint]

    async def ask(self, feature, marked=None, **params):
        """Send `textDocument/FEATURE`, at a marked position if there is one."""
        method = f"textDocument/{feature}"
        params |= {"position": self.at(marked)} if marked else {}
        request = lsp.METHOD_TO_TYPES[method][2](text_document=self.id, **params)
        return await self.client.protocol.send_request_async(method, request)

    async def hover(self, marked):
        return re.sub(r"[`*]", "", (await self.ask("hover", marked)).contents.value)

    async def actions(self, marked, **context):
        here = lsp.Range(self.at(marked), self.at(marked))
        found = await self.ask("codeAction", range=here, context=lsp.CodeActionContext([], **context))
        return {action.title: action for action in found}
