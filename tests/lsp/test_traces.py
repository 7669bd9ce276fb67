"""A pass trace in the editor."""

import asyncio
import re

import pytest
from editor import until
from traces import TRACE, dump

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def shown_by(editor, command):
    await editor.execute(command.command, *command.arguments)
    return editor.first_texts[editor.client.shown_documents.pop().uri]


def differences(editor, buffer):
    published = editor.published.get(buffer.uri)
    return [found for found in published.diagnostics if found.code == "differs"] if published else []


async def test_each_dump_has_lenses_for_its_changes_and_its_verdict(editor):
    lenses = await editor.open(TRACE).ask("codeLens")
    verdicts = [await editor.client.code_lens_resolve_async(lens) for lens in lenses if not lens.command]
    assert [lens.command.title[0] for lens in verdicts] == ["✓", "✗"]
    assert "inputs:" in await shown_by(editor, verdicts[1].command)
    [changes] = [lens.command for lens in lenses if lens.command and lens.command.title == "Changes since dump 2"]
    assert re.findall(r"(?m)^[-+] .* = (\w+)", await shown_by(editor, changes)) == ["ushr", "ishr"]


async def test_a_step_that_differs_is_an_error_and_a_mark_in_the_outline_until_it_is_mended(editor):
    buffer = editor.open(TRACE)
    await until(lambda: differences(editor, buffer))
    [error] = differences(editor, buffer)
    assert error.message.startswith("step 3, nir_opt_wrong, changed what the shader does")
    assert error.range.start.line - buffer.at("|ishr").line in (0, 1)  # the cause, or else the store
    names = [symbol.name for symbol in await buffer.ask("documentSymbol")]
    assert names == ["1. spirv_to_nir", "2. nir_opt_algebraic", "✗ 3. nir_opt_wrong differs"]
    buffer.replace_all(TRACE.replace("ishr", "ushr"))
    await editor.execute("nir.firstDifference", buffer.uri)
    assert editor.client.messages[-1].message.startswith("no step differs")
    assert await buffer.faults() == []


async def test_a_command_goes_to_the_first_step_that_differs(editor):
    buffer = editor.open(TRACE + dump("nir_wrong_again", 3, "iand"))
    command = (await buffer.actions("|udiv"))["Go to the first step that differs"].command
    await editor.execute(command.command, *command.arguments)
    shown = editor.client.shown_documents.pop()
    assert shown.uri == buffer.uri
    assert shown.selection.start.line - buffer.at("|ishr").line in (0, 1)


async def test_unrelated_shaders_under_comments_are_no_fault(editor):
    buffer = editor.open(dump("// One shader.") + dump("// And another.", 3, "iand"))
    [lens] = [lens for lens in await buffer.ask("codeLens") if not lens.command]
    assert "differs" in (await editor.client.code_lens_resolve_async(lens)).command.title
    assert await buffer.faults() == []


async def test_the_tokens_of_a_long_log_let_other_questions_by(editor):
    buffer = editor.open(TRACE * 300)
    await buffer.diagnostics()
    tokens = asyncio.ensure_future(buffer.ask("semanticTokens/full"))
    await asyncio.sleep(0)
    assert "32 bits" in await buffer.hover("%|3 =")
    assert not tokens.done()
    assert (await tokens).data == (await buffer.ask("semanticTokens/range", range=buffer.whole)).data
    buffer.replace_all("")  # or else its steps would be judged while other tests run
