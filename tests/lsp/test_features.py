import re

import pytest
from editor import running_editor
from generate import generate
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

import nirkit
from nirkit.lsp.semantic_tokens import LEGEND

pytestmark = pytest.mark.asyncio(loop_scope="session")
OPTIONS = lsp.FormattingOptions(4, True)
CLASSIC_LOG = """\
I/mesa: linking
I/mesa: shader: MESA_SHADER_COMPUTE
I/mesa: decl_function main (0 params)
I/mesa: impl main {
I/mesa: \tblock block_0:
I/mesa: \t/* preds: */
I/mesa: \tvec1 32 ssa_0 = load_const (0x3f800000 /* 1.000000 */)
I/mesa: \tvec1 32 ssa_1 = fadd -ssa_0, ssa_0
I/mesa: \tvec1 32 ssa_2 = fmul ssa_1, ssa_9
I/mesa: \t/* succs: block_1 */
I/mesa: \tblock block_1:
I/mesa: }
I/mesa: done
"""


@pytest.fixture(params=["valid", "broken", "second of two"])
def buffer(request, editor, shader):
    broken = shader.replace("ineg %id", "ineg ?").removesuffix("}\n")
    texts = {"valid": shader, "broken": broken, "second of two": f"{generate(0, functions=0, statements=1)}\n{shader}"}
    return editor.open(texts[request.param])


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("ult %l|ow", ["%low = iand %id, %three", "32 bits, 1 component, uint", "3 uses", "Range: 0..3"]),
        ("(%wh|ole", ["float", "1 use.", "always", "0x3f800000", "| 1.0 |"]),
        ("= fa|dd %half", ["fadd(a: float, b: float) -> float", "(float32, float32) -> float32", "commutative"]),
        ("@store_|ssbo (%whole", ["offset = %low (32): How far", "wrmask = x: The components that are written."]),
        ("(wrmask=x, al|ign_mul=4)", ["The address is a multiple of this"]),
        ("load_const (0|.5)", ["| 0x3f000000 | 1056964608 | 1056964608 | 0.5 |"]),
        ("&ta|ble\n", ["decl_var shared", "uint[4] in shared"]),
        ("call p|ut", ["decl_function put (32 x)", "Called by: main"]),
        ("block b|3:\n    %merged", ["Predecessors: b1, b2", "dominator: b0", "Live in: %three, %low, %whole"]),
    ],
)
async def test_hover(buffer, place, expected):
    text = await buffer.hover(place)
    assert [part for part in expected if part not in text] == [], text


async def test_hover_shows_signed_readings_at_a_use(editor):
    buffer = editor.open("16 %1 = load_const (0xbc00)\n16 %2 = ineg %1 (0xbc00)\n")
    assert "| 0xbc00 | -17408 | 48128 | -1.0 |" in await buffer.hover("%1 (0x|bc00)")


@pytest.mark.parametrize(
    ("use", "definition"),
    [
        ("b1: %in|ner", "|%inner = iadd"),
        ("phi b|1: %inner", "block |b1:  // preds: b0\n        %inner"),
        ("&ta|ble\n", "uint[4] |table\ndecl_function put"),
        ("call p|ut", "impl |put"),
    ],
)
async def test_definition(buffer, use, definition):
    assert (await buffer.ask("definition", use)).range.start == buffer.at(definition)


async def test_references_and_highlights(buffer):
    uses = await buffer.ask("references", "%l|ow = iand", context=lsp.ReferenceContext(include_declaration=False))
    assert [buffer.covered(use.range) for use in uses] == ["%low"] * 3
    kinds = [found.kind for found in await buffer.ask("documentHighlight", "ult %l|ow")]
    assert kinds == [lsp.DocumentHighlightKind.Write, *[lsp.DocumentHighlightKind.Read] * 3]


@pytest.mark.parametrize(
    ("place", "old"), [("%|x =", "%x"), ("&ta|ble\n", "table"), ("call p|ut", "put"), ("block b|0", "b0")]
)
async def test_rename_reaches_every_mention(editor, shader, place, old):
    buffer, new = editor.open(shader), "%renamed" if "%" in old else "renamed"
    assert buffer.covered(await buffer.ask("prepareRename", place)) == old.lstrip("%")
    buffer.apply((await buffer.ask("rename", place, new_name=new)).changes[buffer.uri])
    assert buffer.text == shader.replace(old, new)


@pytest.mark.parametrize(("name", "reason"), [("three", "is taken"), ("a b", "letters, digits")])
async def test_rename_refuses_a_name_that_would_break_the_shader(editor, shader, name, reason):
    with pytest.raises(JsonRpcException, match=reason):
        await editor.open(shader).ask("rename", "%l|ow", new_name=name)


async def test_symbols_and_folding(editor, shader):
    buffer = editor.open(shader)
    table, put, main = await buffer.ask("documentSymbol")
    assert [buffer.covered(found.selection_range) for found in (table, put, main)] == ["table", "put", "main"]
    assert [block.name for block in main.children] == ["b0", "b1", "b2", "b3"]
    folds = {buffer.lines[f.start_line].strip(): buffer.lines[f.end_line] for f in await buffer.ask("foldingRange")}
    assert "%inner =" in folds["if %odd {"]
    assert "@store_deref" in folds["impl put {"]
    assert [len(one.children) for one in await editor.open(shader * 2).ask("documentSymbol")] == [3, 3]


@pytest.mark.parametrize(
    ("old", "typed", "offered", "absent"),
    [
        ("ineg %id", "ineg %|", ["%odd", "%whole", "%id"], ["%inner", "%other", "%merged", "%x"]),
        ("phi b1: %inner", "phi b1: %|", ["%inner", "%odd"], ["%other"]),
        ("call put %merged", "%new = iadd %|", ["%merged", "%odd"], ["%inner"]),
        ("ineg %id", "fs|", ["fsqrt", "load_const"], ["%id"]),
        ("ineg %id", "@lo|", ["@load_ubo"], ["@store_ssbo"]),
        ("align_mul=4", "|", ["access=", "align_mul="], ["wrmask=", "%id"]),
        ("&table\n", "&|\n", ["table"], []),
        ("call put %merged", "call |", ["put"], []),
    ],
)
async def test_completion(editor, shader, old, typed, offered, absent):
    marked = shader.replace(old, typed)
    labels = [item.label for item in (await editor.open(marked.replace("|", "")).ask("completion", marked)).items]
    assert set(offered) <= set(labels)
    assert not set(absent) & set(labels)


@pytest.mark.parametrize(
    ("place", "active"),
    [("iand %id, |", "b: uint"), ("(%whole, %three, |", "offset"), ("align_mul=|4", "align_mul"), ("put |%m", "x: 32")],
)
async def test_signature_help(buffer, place, active):
    found = await buffer.ask("signatureHelp", place)
    [signature] = found.signatures
    assert signature.label[slice(*signature.parameters[found.active_parameter].label)] == active


async def test_semantic_tokens(editor):
    buffer = editor.open("32 %é = load_const (7) // seven\n@use (%é) (base=1)\n")
    data, row, column, tokens = (await buffer.ask("semanticTokens/full")).data, 0, 0, []
    for down, right, length, kind, _ in zip(*[iter(data)] * 5):
        row, column = row + down, right if down else column + right
        tokens.append(f"{buffer.lines[row][column : column + length]}:{LEGEND.token_types[kind]}")
    assert tokens[:5] == ["32:type", "%é:variable", "load_const:function", "7:number", "// seven:comment"]
    assert tokens[5:] == ["@use:macro", "%é:variable", "base:property", "1:number"]


async def test_inlay_hints(editor, shader):
    buffer = editor.open(shader)
    hints = await buffer.ask("inlayHint", range=buffer.whole)
    buffer.apply([lsp.TextEdit(lsp.Range(hint.position, hint.position), hint.label) for hint in hints])
    assert "32 %whole = fadd %half (0.5), %half (0.5)" in buffer.text
    assert "32 %merged: int = phi" in buffer.text
    assert "(value: %whole, buffer: %three (3), offset: %low)" in buffer.text


async def test_formatting_restores_mesa_s_layout(editor):
    printed = str(generate(1))
    buffer = editor.open("\n".join(line.strip().replace("32    %", "32 %") for line in printed.split("\n")))
    buffer.replace_all(buffer.text.replace(", %", ",%"))
    edits = await buffer.ask("formatting", options=OPTIONS)
    buffer.apply(edits)
    assert [line.rstrip() for line in buffer.lines] == [line.rstrip() for line in printed.split("\n")]


async def test_formatting_keeps_comments_names_and_broken_lines(editor, shader):
    broken = shader.replace("        %other = ineg %id", " %other  = ineg ?")
    buffer = editor.open(broken.replace("    %", "%").replace("    //", "//").replace("%low = iand ", "%low=iand   "))
    buffer.apply(await buffer.ask("formatting", options=OPTIONS))
    assert buffer.text == broken


async def test_an_old_shader_in_a_log_is_explained_but_never_rewritten(editor):
    buffer = editor.open(CLASSIC_LOG)
    assert [buffer.covered(fault.range) for fault in await buffer.faults()] == ["ssa_9"]
    assert "32 bits, 1 component, float" in await buffer.hover("fmul ssa|_1")
    assert (await buffer.ask("definition", "-ssa|_0")).range.start == buffer.at("|ssa_0 =")
    assert not await buffer.ask("formatting", options=OPTIONS)
    await editor.execute("nir.applyPipeline", buffer.uri, "dce")
    assert "can only be previewed" in editor.client.messages[-1].message
    buffer.replace_all(CLASSIC_LOG.replace("ssa_9", "ssa_1"))
    assert re.search(r"^-.* %2 = fmul", (await editor.execute("nir.previewPipeline", buffer.uri, "dce"))["diff"], re.M)


async def test_hover_knows_the_older_names_registers_and_chains(editor):
    buffer = editor.open(
        "decl_var vec2 a\ndecl_var vec2 b\nimpl main {\ndecl_reg vec2 r0\nintrinsic copy_var () (a, b) ()\n"
        "vec2 ssa_0 = intrinsic load_var () (b) ()\nr0 = fmov -ssa_0\nvec2 ssa_1 = f2b r0\n}\n"
    )
    expected = {"load_v|ar": "@load_deref", "fm|ov": "mov(", "f2|b": "fneu32(", "f2b r|0": "2 components"}
    for place, text in (expected | {"(a, |b)": "decl_var vec2 b"}).items():
        assert text in await buffer.hover(place)


@pytest.mark.parametrize("text", ["", "Just words.\n"])
async def test_a_file_with_no_shader(editor, text):
    buffer = editor.open(text)
    assert "no shader" in (await buffer.faults())[0].message
    assert not await buffer.ask("documentSymbol")
    assert not await buffer.ask("foldingRange")
    assert await buffer.ask("hover", "|") is None


async def test_a_hint_gives_the_type_that_hover_does(editor):
    buffer = editor.open(
        "decl_var shared INTERP_MODE_NONE none uint n\n%p = deref_var &n\n%v = @load_deref (%p)\n%w = ineg %v\n"
    )
    assert ": uint" in [hint.label for hint in await buffer.ask("inlayHint", range=buffer.whole)]
    assert "uint, also read as int" in await buffer.hover("%|v =")


async def test_a_texture_operation_is_explained_from_its_declaration(editor):
    buffer = editor.open("32x2 %at = undefined\n32x4 %t = (float32)txf %at (coord), 0 (texture)\n")
    text = await buffer.hover("tx|f")
    assert nirkit.load_operations().textures["txf"].doc in text
    assert "coord = %at (32x2, int): Where to read" in text
    assert "needs no sampler" in text


async def test_hover_says_why_a_value_is_divergent(editor, shader):
    buffer = editor.open(shader)
    assert re.search(r"It is divergent: .*load_local_invocation_index.*line 15", await buffer.hover("%l|ow ="))
    assert "It is uniform." in await buffer.hover("%w|hole =")
    buffer.replace_all(shader.replace("    %id =", "\n    %id ="))
    assert "line 16" in await buffer.hover("%l|ow =")


async def test_any_analysis_can_be_shown_as_hints(shader):
    async with running_editor(options={"analyses": ["known-bits", "divergense"]}) as editor:
        buffer = editor.open(shader)
        hints = await buffer.ask("inlayHint", range=buffer.whole)
        noted = [(hint.position, hint.label) for hint in hints if hint.tooltip == "known-bits"]
        assert (buffer.at("iand %id, %three|"), "0x0000000[00??]") in noted
        assert "did you mean 'divergence'" in editor.client.messages[0].message
        assert [one["name"] for one in await editor.execute("nir.listAnalyses") if one["shown"]] == ["known-bits"]
