"""Finding shaders in other text. The files in `pasted/` imitate what people post."""

import functools
import itertools
from pathlib import Path

import pytest
from commands import command

import nirkit
from nirkit.core.limits import Limits, using_limits
from nirkit.core.text import reader
from nirkit.core.text.extract import find_shaders
from nirkit.plugins.classic import CLASSIC

read_text = functools.partial(reader.read_text, readers=[CLASSIC])

PASTED = Path(__file__).with_name("pasted")
DUMP = """shader: MESA_SHADER_COMPUTE
name: größe
decl_function main () (entrypoint)

impl main {
    block b0:  // preds:
    32    %0 = @load_local_invocation_index
    32    %1 = iadd %0, %0
               @use (%1)
               // succs: b1
    block b1:
}

"""


def found(text):
    return list(find_shaders(text.splitlines(keepends=True), "f", (CLASSIC,)))


def errors(text):
    return [(error.span.line, error.message) for reading in read_text(text) for error in reading.errors]


def each_line(text, change):
    return "".join(f"{change(number, line)}\n" for number, line in enumerate(text.splitlines()))


@pytest.mark.parametrize(
    ("name", "starts"),
    [
        ("overload-banner", [(2, "NIR (SSA form) for vertex shader:")]),
        ("intel-con-div-disasm", [(2, "NIR (final form) for fragment shader:")]),
        ("forum-extra-spaces", [(2, "NIR (final form) for fragment shader:")]),
        ("gtest-raw-string", [(4, 'check_nir_string(NIR_REFERENCE_SHADER(R"(')]),
        ("string-starts-mid-line", [(2, "const char *grey_fs =")]),
        ("preamble-and-disasm", [(1, "")]),
        ("param-variables", [(1, "")]),
        ("early-2015-registers", [(1, "")]),
        ("pass-trace", [(2, "nir_lower_vars_to_ssa"), (21, "nir_opt_copy_prop"), (39, "nir_opt_dce")]),
        ("mesa-info-prefix", [(2, "NIR (final form) for COMPUTE shader twice:")]),
        ("logcat", [(2, "NIR (final form) for COMPUTE shader twice:")]),
    ],
)
def test_pasted_shaders_are_found_and_read(name, starts):
    readings = list(read_text((PASTED / f"{name}.txt").read_text()))
    assert [(shader.source.first_line, shader.source.label) for shader, _ in readings] == starts
    for shader, diagnostics in readings:
        assert [found.span.line for found in diagnostics] == [12] * (name == "logcat")  # another program's line
        assert str(nirkit.parse(str(shader))) == str(shader)


@pytest.mark.parametrize(("name", "line"), [("validation-phi-source", 37), ("validation-inline-error", 14)])
def test_a_validation_report_gives_mesas_complaint_beside_the_fault(name, line):
    ((shader, diagnostics),) = read_text((PASTED / f"{name}.txt").read_text())
    assert shader.source.label.startswith("NIR validation failed after")
    assert sorted((found.severity, found.span.line) for found in diagnostics) == [("error", line), ("warning", line)]
    assert any("nir_validate.c" in found.message for found in diagnostics)


DRESSINGS = {
    "logger": lambda n, line: f"MESA: info: {line}",
    "clock": lambda n, line: f"[{n * 7:4}.{n:03}] app({0xF8 + n:x}0): {line}",
    "mail": lambda n, line: f"> > {line}".rstrip(),
    "comment": lambda n, line: f" * {line}".rstrip(),
    "numbered": lambda n, line: f"{n + 5:3} | {line}",
    "patch": lambda n, line: f"+{line}",
    "colour": lambda n, line: f"\x1b[1;32m{line}\x1b[0m",
    "tput": lambda n, line: f"\x1b[38:5:1m{line}\x1b(B\x1b[m",
    "hexadecimal": lambda n, line: f"[{0xA8 + n:x}] {line}",
    "grep": lambda n, line: f"a.log:{n}:{line}" if "shader:" in line else f"a.log-{n}-{line}",
    "zero-width spaces": lambda n, line: line or "\u200b",
    "crlf and blanks": lambda n, line: f"{line}  \r",
    "tabs": lambda n, line: line.replace("    ", "\t"),
    "no-break spaces": lambda n, line: line.replace("  ", "\xa0 "),
}


@pytest.mark.parametrize("dress", DRESSINGS.values(), ids=DRESSINGS)
def test_what_each_line_carries_changes_neither_the_shader_nor_positions(dress):
    assert str(nirkit.parse(each_line(f"Look:\n{DUMP}Thanks.", dress))) == DUMP
    text = each_line(DUMP.replace("%0, %0", "%0, %7"), dress)
    ((error,),) = (reading.errors for reading in read_text(text))
    assert text.split("\n")[error.span.line - 1][error.span.start : error.span.end] == "%7"


SURROUNDINGS = {
    "comment": lambda text: "/* " + text.replace("\n", "\n * ") + "\n */\nvoid f()\n{\n}\n",
    "tight fence": lambda text: f"```{text}```\nThanks",
    "Python": lambda text: f'''log = """{text}"""\n''',
    "HTML": lambda text: f"<pre>{text}</pre>",
    "raw string": lambda text: f'void f() {{\n  check(R"nir({text})nir", 3);\n}}\n',
    "timed": lambda text: each_line(text, lambda n, line: f"2024-03-01T10:00:{n:02}Z {line}"),
    "backend's blocks": lambda text: f"{text}\n\nblock0 {{\n   1 = mov_imm #0\n}}\n",
    "SPIR-V": lambda text: f"{text}\n\n%1 = OpTypeVoid\n",
    "question": lambda text: f"{text}\n\n@all any idea?\n",
}


@pytest.mark.parametrize("start", ["shader:", "decl_function"])
@pytest.mark.parametrize("surround", SURROUNDINGS.values(), ids=SURROUNDINGS)
def test_what_touches_a_shader_is_no_part_of_it(surround, start):
    text = DUMP[DUMP.index(start) :].rstrip()
    assert str(nirkit.parse(surround(text))) == str(nirkit.parse(text))


def test_a_header_after_unfinished_output_and_a_quoted_declaration():
    assert str(nirkit.parse(f"Why\n\ndecl_var uniform vec4 tint\n\nin this?\nCompiling{DUMP}")) == DUMP


def test_a_first_line_needs_no_spaces():
    assert nirkit.parse("%a=load_const (1.0)\n%b = undefined\n").instruction_count() == 2


def test_the_rest_of_a_wrapped_line_is_not_lost_in_silence():
    text = each_line(DUMP, lambda n, line: f"> {line}").replace("%0, %0", "%0, %0 //\nexact")
    ((_, (warning,)),) = read_text(text)
    assert (warning.span.line, warning.message[-7:]) == (9, "'exact'")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DUMP.replace("shader: ", "shader:\n"), "header above is skipped"),
        (DUMP[3:], "expected the line 'shader: MESA_SHADER_COMPUTE'"),
        (DUMP.replace("größe\n", "größe "), "lost its line breaks"),
        (DUMP[: DUMP.index("main")] + "ma", "is it cut off?"),
    ],
    ids=["wrapped", "cut at the start", "joined", "cut at the end"],
)
def test_a_damaged_header_is_not_lost_in_silence(text, message):
    ((_, (found,)),) = read_text(text)
    assert message in found.message


def test_a_name_with_a_colon_makes_no_header_field():
    text = "decl_var shader_in vec4 packed:a,b\nimpl ns::f {\n}\nimpl main {\ndecl_var vec4 in:x\ncall ns::f\n}\n"
    shader = nirkit.parse(text)
    assert (shader.fields, [variable.name for variable in shader.variables]) == ({}, ["packed:a,b"])
    assert next(shader.entrypoint.instructions("call")).callee.name == "ns::f"


def test_header_fields_that_no_release_has_yet():
    text = DUMP.replace("name:", "tess.spacing: 1\nstride[0]: 16\nname:")
    assert str(nirkit.parse(f"log\n{text}")) == text


def test_colour_inside_a_line():
    assert str(nirkit.parse(DUMP.replace("iadd", "\x1b[33miadd\x1b[m").replace("%1", "%\x1b[1m1\x1b[m"))) == DUMP


def test_functions_and_bodies_without_a_header():
    function = DUMP[DUMP.index("impl") :]
    body = "%a = load_const (1)\n@use (%a)\n"
    post = f"Before:\n```\n{function}```\nAfter:\n```nir\n{function}```\nIs `impl main {{` right?\n"
    assert [(source.first_line, source.label) for source in found(post)] == [(3, "Before:"), (15, "After:")]
    assert errors(post) == []
    assert nirkit.parse(f"It is just this:\n\n{body}\nand no more.").instruction_count() == 2


def test_other_compilers_ir_and_quotations_beside_a_shader_are_passed_over():
    llvm = "define amdgpu_cs void @main() #0 {\n  %5 = fmul float %3, %4\n}\n"
    assert len(nirkit.parse_all(f"Why this?\n\n  %1 = iadd %0, %0\n\nThe dump:\n{DUMP}LLVM IR:\n{llvm}{DUMP}")) == 2


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("// a comment\n%a = load_const (1)\n\nwhoops\n\n@use (%a)\n", 4),
        ("%a = load_const (1)\n@use (%a)\nwhoops\n", 3),
        ("impl main {\n}\n\nwhoops\n", 4),
        ("%a = deref_var &v (shader_in float)\ndecl_function f ()\ndecl_var shader_in float v\n", 3),
        ("%a load_const (1)\n%b = undefined\n", 1),
        ("decl_var uniform vec4 a decl_var uniform vec4 b\n", 1),
        ("decl_var shader_in vec4 a (VARYING_SLOT_VAR0.xy,\n", 1),
        ("vec1 32 ssa_0 = intrinsic load_param () (0) /* )=0 */\n", 1),
        ("a = load_const (1)\n%b = undefined\n", 1),
        (DUMP + "%2 = iadd %0, %0\n", 14),
        (DUMP + "}\n", 14),
        (DUMP + "whoops\ndecl_function other ()\n", 14),
        ("log\n" + DUMP.replace("name", "whoops\nname"), 3),
        ("log\n" + DUMP.replace("    32    %1", "whoops\n    32    %1"), 9),
    ],
)
def test_a_bad_line_is_not_taken_for_surrounding_text(text, line):
    assert errors(text)[0][0] == line


def test_a_comment_starts_no_shader():
    text = f"// shader: MESA_SHADER_VERTEX\n// impl f {{\n{DUMP}" + each_line(DUMP, lambda n, line: f"//> {line}")
    assert str(nirkit.parse(text)) == DUMP


@pytest.mark.parametrize(
    ("text", "line", "missing"),
    [
        ("log\n" + DUMP[: DUMP.index("    block b1")] + "Segmentation fault\n", 6, "closing '}' is missing"),
        (DUMP[: DUMP.index("impl")], 3, "'impl main {' and its body are missing"),
        ("Here:\nvec1 32 ssa_9 = fneg ssa_4\n", 2, "ssa_4 is not defined; the start of the function"),
        (" ".join(DUMP.split()), 1, "lost its line breaks"),
    ],
)
def test_a_cut_off_shader_says_what_is_missing(text, line, missing):
    ((at, message),) = errors(text)
    assert at == line
    assert missing in message


@pytest.mark.parametrize(
    "content",
    [b"", DUMP.encode("utf-16"), b"\x03\x02\x23\x07\0\0\1\0\xff\xfe", b"#version 450\nvoid main() {\n r0 = f(a);\n}\n"],
    ids=["empty", "UTF-16", "SPIR-V", "GLSL"],
)
def test_a_file_with_no_shader(content):
    ((_, message),) = errors(content.decode(errors="surrogateescape"))
    assert "UTF-8" in message
    assert (PASTED.parents[3] / message.split()[-1]).is_file()


def test_a_trace_is_read_one_shader_at_a_time():
    endless = itertools.cycle(f"nir_opt_dce\n{DUMP}".splitlines())
    assert [source.first_line for source in itertools.islice(find_shaders(endless, "f"), 3)] == [2, 16, 30]


def test_a_shader_over_the_limit_is_not_held_and_spoils_no_other():
    long = DUMP.replace("               @use (%1)\n", "@use (%1)\n" * 500)
    with using_limits(Limits(lines=20)):
        assert [len(source.lines) for source in found(long + DUMP)] == [21, 13]
        ((_, message),) = errors(long + DUMP)
    assert "--max-lines" in message


def test_listing_and_picking_from_nir_opts_own_trace():
    trace = command("nir-opt", "--passes=cse,dce", "--print-after-all", stdin=DUMP).stderr
    listed = command("nir-opt", "--list-shaders", stdin=trace).stdout.splitlines()
    assert [row.split(maxsplit=3) for row in listed] == [
        ["1", "<stdin>:2", "compute", "after cse (no change)"],
        ["2", "<stdin>:16", "compute", "after dce (no change)"],
    ]
    picked = command("nir-opt", "--shader", 3, PASTED / "pass-trace.txt").stdout
    assert (picked.count("shader: "), picked.count("mov")) == (1, 0)
    beyond = command("nir-opt", "--shader", 4, PASTED / "pass-trace.txt")
    assert (beyond.returncode, beyond.stdout) == (1, "")
    assert "this file has 3" in beyond.stderr
