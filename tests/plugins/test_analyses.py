import re

from commands import command

import nirkit
from nirkit import Divergence

SEARCH = """shader: MESA_SHADER_COMPUTE
    block b0:
    %zero = load_const (0)
    %one = load_const (1)
    %lane = @load_subgroup_invocation
    %shared = @load_push_constant (%zero)
    loop {
        block b1:
        %i = phi b0: %zero, b4: %next
        %found = ieq %i, %lane
        if %found {
            block b2:
            break
        } else {
            block b3:
        }
        block b4:
        %next = iadd %i, %one
    }
    block b5:
    %after = iadd %i, %shared
    %first = @read_first_invocation (%after)
    %low = iand %first, %one
    @use (%low)
"""
PLUGIN = """
from nirkit import Divergence, annotator, function_pass, hookimpl

@annotator("uses")
def uses(func):
    return {value: f"{len(value.uses)} uses" for value in func.instructions() if value.components}

@function_pass("keep", preserves=(Divergence,))
def keep(func):
    func.touch()

@function_pass("lose")
def lose(func):
    func.touch()

@hookimpl
def nirkit_analyses():
    return [uses]

@hookimpl
def nirkit_passes():
    return [keep, lose]
"""


def test_a_counter_is_uniform_until_invocations_leave_at_different_times():
    main = nirkit.parse(SEARCH).entrypoint
    found, values = main.analysis(Divergence), {value.name: value for value in main.instructions()}
    assert {name for name, value in values.items() if found.is_divergent(value)} == {"lane", "found", "after"}
    assert found.is_divergent(main.loops()[0])
    assert "loop" in found.why(values["after"])


def test_the_marks_outlive_a_pass_that_preserves_them(tmp_path):
    (tmp_path / "mine.py").write_text(PLUGIN)
    marked = command("nir-opt", "--emit=nir{divergence}", stdin=SEARCH).stdout
    assert re.findall(r"(con|div) 32 +%\d+ = iadd", marked) == ["con", "div"]
    assert str(nirkit.optimize(marked, "keep", plugins=[tmp_path / "mine.py"])) == marked
    assert "con " not in str(nirkit.optimize(marked, "lose", plugins=[tmp_path / "mine.py"]))


def test_annotations_are_comments_that_read_back(tmp_path):
    (tmp_path / "mine.py").write_text(PLUGIN)
    flags = [f"--annotate={name}" for name in ("uses", "known-bits", "register-pressure", "divergence")]
    noted = command("nir-opt", "--load-plugin", tmp_path / "mine.py", *flags, stdin=SEARCH).stdout
    assert re.search(r"iand .*//\| 1 uses; 0x0000000\[000\?\]; 1 live$", noted, re.MULTILINE)
    assert re.search(r"ieq .*divergent: ", noted)
    assert str(nirkit.parse(noted)) == str(nirkit.parse(SEARCH))
