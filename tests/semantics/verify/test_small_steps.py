"""The pairs in `steps/`, each written as a diff under a line `== VERDICT: title`.

A pair that names no stage is a compute shader. It gets the values of its stage's frame, unless it has an `impl` or
starts with a comment.
"""

import re
from pathlib import Path

import pytest

import nirkit

VERDICTS = {
    "differs": {"differs"},
    "not proved": {"differs", "equal", "inconclusive"},
    "right": {"proved", "equal"},
    "proved": {"proved"},
}
NUMBERS = "".join(f"%k{n} = load_const ({n})\n" for n in (0, 1, 2, 3, 4))
FRAMES = {
    "COMPUTE": """%id = @load_local_invocation_index
        %own = ishl %id, %k2
        32 %n = @load_ssbo (%k0, %own)
        %c = ult %n, %k2
        """,
    "FRAGMENT": """decl_var shader_in INTERP_MODE_NONE none vec4 in (VARYING_SLOT_VAR0.xyzw, 0, 0)
        decl_var shader_out INTERP_MODE_NONE none float out (FRAG_RESULT_DATA0.x, 0, 0)
        %in = deref_var &in
        %v = @load_deref (%in)
        %out = deref_var &out
        %x = mov %v.x
        %c = flt %v.y, %v.z
        """,
}
MEET = "@barrier (execution_scope=WORKGROUP, memory_scope=WORKGROUP, mem_semantics=ACQ|REL, mem_modes=shared)"


def side(diff, dropped):
    lines = [line[2:].replace("@meet", MEET) for line in diff.splitlines() if not line.startswith(dropped)]
    text = "\n".join(lines)
    if "impl " in text or text.startswith("//"):
        return text
    stage = "FRAGMENT" if "shader: MESA_SHADER_FRAGMENT" in lines else "COMPUTE"
    defaults = ["shader: MESA_SHADER_COMPUTE"] if "shader:" not in text else []
    sizes = ["workgroup_size: 64, 1, 1"] if stage == "COMPUTE" and "workgroup_size:" not in text else []
    lines = [*defaults, *map(str.strip, (NUMBERS + FRAMES[stage]).splitlines()), *lines, *sizes]
    return "\n".join(sorted(lines, key=lambda line: (not re.match(r"\w+: ", line), not line.startswith("decl_"))))


def pairs():
    for path in sorted((Path(__file__).parent / "steps").iterdir()):
        for verdict, title, diff in re.findall(r"^== ([a-z ]+): (.*)\n((?:[ +-].*\n)+)", path.read_text(), re.M):
            yield pytest.param(verdict, side(diff, "+"), side(diff, "-"), id=f"{path.stem}: {title}")


@pytest.mark.parametrize(("verdict", "before", "after"), list(pairs()))
def test_a_small_step(verdict, before, after):
    assert before != after
    itself = nirkit.compare(before, before)
    assert itself.status == "proved" or itself.notes[0].startswith("proved if")
    found = nirkit.compare(before, after)
    assert found.status in VERDICTS[verdict], (found.reason, found.notes)
