import asyncio
import random

import pytest
from editor import running_editor
from edits import edited, random_edit
from generate import generate
from lsprotocol import types as lsp

from nirkit.lsp import document
from nirkit.lsp.diagnostics import diagnostics
from nirkit.lsp.text import Text
from nirkit.plugins.host import load_plugins

pytestmark = pytest.mark.asyncio(loop_scope="session")
FIXES = {"only": [lsp.CodeActionKind.QuickFix]}
CHECK = """
from nirkit import Fault, hookimpl

def no_division(shader):
    return [Fault("no division here", i) for f in shader.defined_functions() for i in f.instructions("udiv")]

@hookimpl
def nirkit_checks():
    return [no_division]
"""


async def test_a_valid_shader_has_none(editor, shader):
    assert await editor.open(shader).diagnostics() == []


@pytest.mark.parametrize(
    ("old", "new", "covered", "message"),
    [
        ("iand %id,", "iand ,, %id,", ",", "expected"),
        ("iand %id,", "iand %idd,", "%idd", "not defined"),
        ("iand %id,", "iandd %id,", "iandd", "unknown opcode"),
        ("call put %merged", "call put %inner", "%inner", "does not dominate"),
        ("&table\n", "&tabel\n", "tabel", "not declared"),
        ("%inner = iadd", "%inner = iadd ?", "?", "expected"),
        ("%low = iand", "%l?ow = iand", "?", "expected"),
        ("    }\n    block b3", "    ?}\n    block b3", "?", "expected"),
    ],
)
async def test_one_fault_gives_one_message_whether_opened_or_typed(editor, shader, old, new, covered, message):
    opened, typed = editor.open(shader.replace(old, new)), editor.open(shader)
    await typed.diagnostics()
    typed.replace_all(opened.text)
    for buffer in (opened, typed):
        [fault] = await buffer.faults()
        assert buffer.covered(fault.range) == covered
        assert message in fault.message


async def test_a_fault_points_at_the_related_definition(editor, shader):
    buffer = editor.open(shader.replace("call put %merged", "call put %inner"))
    [fault] = await buffer.faults()
    assert buffer.covered(fault.related_information[0].location.range).startswith("%inner = iadd")


async def test_unused_values_are_dimmed(editor, shader):
    buffer = editor.open(shader.replace("(%whole, %three", "(%low, %three"))
    [hint] = await buffer.diagnostics()
    assert (buffer.covered(hint.range), list(hint.tags)) == ("%whole", [lsp.DiagnosticTag.Unnecessary])


async def test_a_value_that_only_a_broken_line_uses_is_not_dimmed(editor, shader):
    assert len(await editor.open(shader.replace("%half, %half", "%half,, %half")).diagnostics()) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_positions_hold_with_crlf_and_wide_characters(encoding):
    text = "// a\fb\u2028c\r\n%größe = load_const (1)\r\n%𝓍 = iadd /* 😀 */ %größe, %grösse\r\n"  # noqa: RUF001
    async with running_editor(encoding=encoding) as editor:
        buffer = editor.open(text)
        [fault] = await buffer.faults()
        assert buffer.covered(fault.range) == "%grösse"
        buffer.apply([lsp.TextEdit(fault.range, "%größe")])
        assert await buffer.faults() == []
        buffer.apply((await buffer.ask("rename", ", %gr|öße", new_name="ñ")).changes[buffer.uri])
        assert buffer.text == text.replace("größe", "ñ").replace("grösse", "ñ")


@pytest.mark.parametrize("seed", range(4))
async def test_random_edits_give_the_diagnostics_of_a_fresh_open(editor, shader, seed):
    rng = random.Random(seed)
    original = [shader, f"{generate(seed, functions=1, statements=2)}"][seed % 2] * (1 + seed // 2)
    buffer, valid, row = editor.open(original), original, 0
    for _ in range(50):
        if buffer.text != valid and rng.random() < 0.5:
            buffer.replace_all(valid)
        else:
            row = rng.randrange(len(buffer.lines)) if buffer.text == valid else row
            start, end, text = random_edit(rng, buffer.lines, row)
            expected, row = edited(buffer.lines, start, end, text), start[0]
            buffer.apply([lsp.TextEdit(lsp.Range(buffer.position(*start), buffer.position(*end)), text)])
            assert buffer.lines == expected
        fresh = editor.open(buffer.text)
        found = repr(await buffer.diagnostics()).replace(buffer.uri, fresh.uri)
        assert found == repr(await fresh.diagnostics()), buffer.text
        valid = valid if await buffer.faults() else buffer.text


async def test_a_burst_of_edits_ends_in_the_last_one_s_diagnostics(editor, shader):
    buffer = editor.open(shader)
    for number in range(30):
        buffer.replace_all(shader.replace("ineg %id", f"ineg %{number}"))
    assert [fault.message for fault in await buffer.faults()] == ["%29 is not defined"]


async def test_small_edits_keep_the_ir_and_parse_only_their_lines(shader, monkeypatch):
    opened = document.Document("", "", Text.of(shader * 2), load_plugins().catalog)
    first, second = opened.view(opened.text).listings
    parsed, parse_line = [], document.parse_line
    monkeypatch.setattr(document, "parse_line", lambda line: parsed.append(line) or parse_line(line))
    for old, new in [("iand %id", "ior %id"), ("ior %id", "ior ,"), ("ior ,", "ior %id"), ("b0:\n", "b0:\n\n")]:
        opened.text = Text.of("\n".join(opened.text.lines).replace(old, new, 1))
        assert opened.view(opened.text).listings == [first, second]
    opened.text = Text.of("\n".join(opened.text.lines).replace("%low =", "%high =", 1))
    assert opened.view(opened.text).listings[1] is second
    assert parsed == ["    %high = ior %id, %three"]


async def test_adding_and_removing_an_instruction_keeps_the_ir_even_with_a_check(shader, tmp_path):
    (tmp_path / "strict.py").write_text(CHECK)
    catalog = load_plugins(str(tmp_path / "strict.py")).catalog
    opened = document.Document("", "", Text.of(shader), catalog)
    listings, line = opened.view(opened.text).listings, "%new = udiv %low, %three"
    for typed in [*(line[:end] for end in range(len(line) + 1)), "@use (%low)", None]:
        text = shader.replace("    %half =", f"    {typed}\n    %half =") if typed is not None else shader
        opened.text = Text.of(text)
        view, fresh = opened.view(opened.text), document.Document("", "", opened.text, catalog)
        assert view.listings == listings
        assert diagnostics(view) == diagnostics(fresh.view(fresh.text))
        assert ("no division here" in repr(diagnostics(view))) == (typed == line)


async def test_questions_about_an_older_text_are_dropped(editor, shader):
    text = shader.replace("    call put", "    @use (%id)\n" * 5000 + "    call put")
    buffer, asked = editor.open(text), []
    for number in range(10):
        buffer.replace_all(text.replace("%merged", f"%merged{number}"))
        params = lsp.CompletionParams(buffer.id, buffer.at("put %|"))
        asked.append(asyncio.wrap_future(editor.client.protocol.send_request(lsp.TEXT_DOCUMENT_COMPLETION, params)))
    *stale, last = await asyncio.gather(*asked, return_exceptions=True)
    assert last.items[0].label == "%merged9"
    assert any(getattr(answer, "code", None) == lsp.LSPErrorCodes.ContentModified for answer in stale)


async def test_diagnostics_are_capped_with_errors_first(editor):
    warnings = "".join(f"%w{number} = nothing{number}\n" for number in range(600))
    found = await editor.open(warnings + "@use (%lost)\n").diagnostics()
    assert found[0].message == "%lost is not defined"
    assert "this and 500 more" in found[100].message
    assert len(found) == 601


SIZED = """\
decl_var shader_out INTERP_MODE_NONE none vec2 colour (FRAG_RESULT_DATA0.xy, 0, 0)
impl main {
    32   %9 = load_const (0)
    32x2 %0 = load_const (0x3f800000, 0x40000000)
    32x2 %1 = @load_ubo (%9, %9)
    32x2 %2 = fadd %0, %1
    32x2 %3 = fmul %2, %1
    1    %4 = flt %2.x, %3.y
    32x2 %5 = bcsel %4.xx, %2, %3
    32   %6 = deref_var &colour (shader_out vec2)
    @store_deref (%6, %5) (wrmask=xy)
}
"""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("32x2 %2", "16x2 %2"),
        ("32x2 %2", "32 %2"),
        ("32x2 %5", "32x4 %5"),
        ("1    %4", "32    %4"),
        ("32x2 %1", "16x2 %1"),
        ("32x2 %0", "64x2 %0"),
        ("32x2 %0", "32x3 %0"),
    ],
)
async def test_a_wrong_result_size_is_one_fault_on_the_size_and_its_fix_ends_it(editor, right, wrong):
    buffer = editor.open(SIZED.replace(right, wrong))
    [fault] = await buffer.faults()
    assert (fault.range.start, buffer.covered(fault.range)) == (buffer.at(f"|{wrong}"), wrong.split()[0])
    [fix] = (await buffer.actions(f"|{wrong}", **FIXES)).values()
    buffer.apply(fix.edit.changes[buffer.uri])
    assert buffer.text == SIZED


@pytest.mark.parametrize(
    ("right", "wrong"), [("load_const", "load_cnst"), ("deref_var", "deref_vr"), ("phi", "pxi"), ("block", "blok")]
)
async def test_a_misspelt_keyword_is_one_fault_with_a_fix_whether_opened_or_typed(editor, shader, right, wrong):
    opened, typed = editor.open(shader.replace(right, wrong, 1)), editor.open(shader)
    await typed.diagnostics()
    typed.replace_all(opened.text)
    for buffer in (opened, typed):
        [fault] = await buffer.faults()
        assert buffer.covered(fault.range) == wrong
        [fix] = (await buffer.actions(f"|{wrong}", **FIXES)).values()
        buffer.apply(fix.edit.changes[buffer.uri])
        assert buffer.text == shader


@pytest.mark.parametrize("lead", ["decl_var ", "colour ("])
async def test_a_misspelt_mode_is_blamed_where_it_stands(editor, lead):
    buffer = editor.open(SIZED.replace(f"{lead}shader_out", f"{lead}shadr_out"))
    [fault] = await buffer.faults()
    assert buffer.covered(fault.range) == "shadr_out"
    [fix] = (await buffer.actions("|shadr_out", **FIXES)).values()
    buffer.apply(fix.edit.changes[buffer.uri])
    assert buffer.text == SIZED


async def test_the_near_name_is_a_fix(editor, shader):
    buffer = editor.open(shader.replace("iand %id, %three", "iand %id, %thre"))
    fix = (await buffer.actions("%thr|e\n", **FIXES))["Change to '%three'"]
    buffer.apply(fix.edit.changes[buffer.uri])
    assert buffer.text == shader


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("16x2 %1 = undefined\n32 %2 = fadd %1.y, %1.x\n", "32x2  %3 = f2f32 %1"),
        ("16 %1 = load_const (0x7)\n32 %2 = ineg %1 (0x7)\n", "32    %3 = i2i32 %1"),
        ("%a = undefined\n%b = ieq %a, %a\n%c = fadd %a, %b\n", "%b_f32 = b2f32 %b"),
    ],
)
async def test_a_missing_conversion_is_a_fix(editor, text, added):
    buffer = editor.open(text)
    [fault] = await buffer.faults()
    [fix] = await buffer.ask("codeAction", range=fault.range, context=lsp.CodeActionContext([], **FIXES))
    buffer.apply(fix.edit.changes[buffer.uri])
    assert await buffer.faults() == []
    assert added in buffer.lines


async def test_repairing_ssa_is_a_fix(editor, shader):
    buffer = editor.open(shader.replace("call put %merged", "call put %inner"))
    command = (await buffer.actions("put %in|ner", **FIXES))["Repair SSA"].command
    await editor.execute(command.command, *command.arguments)
    buffer.apply(editor.edits.pop().document_changes[0].edits)
    assert await buffer.faults() == []
    assert buffer.text.count("= phi b1: %inner") == 2


@pytest.mark.parametrize(
    ("line", "word", "offered"),
    [
        ("%new = islh %id, %id", "islh", ["ishl"]),
        ("%new = ftl %half, %half", "ftl", ["flt"]),
        ("%new = mvo %id", "mvo", ["mov"]),
        ("%new = ishx %id, %id", "ishx", ["ishl", "ishr"]),
        ("32x4 %new = (float32)txe %half (coord)", "txe", ["tex", "txb", "txd", "txf", "txl", "txs"]),
    ],
)
async def test_a_swap_is_one_slip_and_every_word_as_near_is_offered(editor, shader, line, word, offered):
    buffer = editor.open(shader.replace("    %odd =", f"    {line}\n    %odd ="))
    actions = await buffer.actions(f"|{word}", only=["quickfix"])
    assert list(actions) == [f"Change to '{other}'" for other in offered]
    assert {action.is_preferred for action in actions.values()} == {len(offered) == 1}


@pytest.mark.parametrize("text", ["", "\n  \n", "// a note"])
async def test_an_empty_file_has_no_error_and_is_helped_to_start(editor, text):
    buffer = editor.open(text)
    assert [fault.severity for fault in await buffer.faults()] == [lsp.DiagnosticSeverity.Information]
    action = (await buffer.actions("|"))["Start a fragment shader"]
    buffer.apply(action.edit.changes[buffer.uri])
    assert f"{text.strip()}\nshader: MESA_SHADER_FRAGMENT".strip() in buffer.text
    assert await buffer.faults() == []


@pytest.mark.parametrize(
    ("marked", "label", "result"),
    [
        ("sh|", "shader: MESA_SHADER_COMPUTE", "workgroup_size: 64, 1, 1\ndecl_function main"),
        ("shader: ME|", "MESA_SHADER_MESH", "shader: MESA_SHADER_MESH"),
        ("shader: MESA_SHADER_COMPUTE\nwo|\nimpl main {\n}", "workgroup_size", "\nworkgroup_size: 64, 1, 1\n"),
    ],
)
async def test_the_header_is_completed(editor, marked, label, result):
    buffer = editor.open(marked.replace("|", ""))
    [item] = [item for item in (await buffer.ask("completion", marked)).items if item.label == label]
    buffer.apply([item.text_edit])
    assert result in buffer.text
