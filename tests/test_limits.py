"""Just under the limit on nesting, everything works. What is far past a limit is refused at once."""

import json
import resource

import pytest
from commands import command

import nirkit

DEPTH = nirkit.Limits().nesting


def nested(depth):
    levels = ["if %c {\n@use (%x)\n" if level % 50 else "loop {\n" for level in range(depth - 1)]
    closings = ["}\n" if level % 50 else "break\n}\n" for level in reversed(range(depth - 1))]
    return f"%x = @load_subgroup_id\n%c = ieq %x, %x\n{''.join(levels)}if %c {{\nreturn\n}}\n{''.join(closings)}"


@pytest.mark.parametrize(
    "flags", ["--passes=default,unroll,scalarize,from-ssa --verify", "--emit=json", "--emit=nir-classic"]
)
def test_the_deepest_control_flow(flags):
    done = command("nir-opt", *flags.split(), stdin=nested(DEPTH))
    assert done.returncode == 0, done.stderr[:500]


def test_one_level_more_names_the_flag_that_allows_it():
    assert "--max-nesting" in command("nir-opt", stdin=nested(DEPTH + 1)).stderr
    assert command("nir-opt", f"--max-nesting={DEPTH + 1}", stdin=nested(DEPTH + 1)).returncode == 0


def test_the_deepest_type():
    def declaration(depth):
        initializer = "{ " * (depth + 1) + "0x7" + " }" * (depth + 1)
        return f"decl_var uint{'[1]' * depth} a = {initializer}\n%a = deref_var &a\n@use (%a)"

    assert "0x7" in command("nir-opt", "--passes=lower-initializers,default", stdin=declaration(DEPTH)).stdout
    assert "--max-nesting" in command("nir-opt", stdin=declaration(DEPTH + 1)).stderr


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


COPY = """shader: MESA_SHADER_VERTEX
decl_var shader_out INTERP_MODE_NONE none {0} a (VARYING_SLOT_VAR0.xyzw, 0, 0)
decl_var shader_in INTERP_MODE_NONE none {0} b (VERT_ATTRIB_GENERIC0.xyzw, 0, 0)
%a = deref_var &a
%b = deref_var &b
"""
WILDCARDS = "%c = deref_array &(*%a)[*]\n%d = deref_array &(*%b)[*]\n@copy_deref (%c, %d)"
HUGE = {
    "copy": COPY.format("vec4[2000000000]") + "@copy_deref (%a, %b)",
    "nested copy": COPY.format("vec4[4000][4000][4000]") + "@copy_deref (%a, %b)",
    "wildcard copy": COPY.format("vec4[2000000000]") + WILDCARDS,
    "output": COPY.format("vec4[2000000000]").replace("0, 0)", "0, 0) = null", 1),
}
OPERAND = "decl_var INTERP_MODE_NONE none uint[2000000000] a\n%a = deref_var &a\n@novelty (%a)"
WIDE = "shader: MESA_SHADER_COMPUTE\nworkgroup_size: {}\n%a = undefined"


def run_capped(shader, case, tmp_path):
    (tmp_path / "case.json").write_text(json.dumps(case))
    return command("nir-run", "-", "--input", tmp_path / "case.json", stdin=shader, preexec_fn=capped)


@pytest.mark.parametrize(
    ("shader", "workgroups", "flag"),
    [
        *((shader, [1, 1, 1], "--max-instructions") for shader in HUGE.values()),
        (WIDE.format("65535, 65535, 1"), [1, 1, 1], "--max-workgroup"),
        (WIDE.format("1, 1, 1"), [65535, 65535, 65535], "--max-invocations"),
    ],
    ids=[*HUGE, "workgroup", "dispatch"],
)
def test_a_huge_run_is_refused_with_its_flag(shader, workgroups, flag, tmp_path):
    done = run_capped(shader, {"workgroups": workgroups, "model": {"seed": 1}}, tmp_path)
    assert done.returncode == 1
    assert f"{flag} raises the limit" in done.stderr


def test_a_dispatch_of_no_workgroups_ends_at_once(tmp_path):
    done = run_capped(WIDE.format("65535, 65535, 1"), {"workgroups": [0, 4000000000, 4000000000]}, tmp_path)
    assert json.loads(done.stdout) == {"buffers": {}}


@pytest.mark.parametrize("flags", ["--passes=default,lower-io --verify", "--passes=lower-var-copies", "--emit=spirv"])
def test_passes_and_comparisons_end_on_huge_variables(flags, tmp_path):
    for name, shader in (*HUGE.items(), ("operand", OPERAND), ("workgroup", WIDE.format("65535, 65535, 1"))):
        (tmp_path / f"{name}.nir").write_text(shader)
    done = command("nir-opt", *tmp_path.iterdir(), *flags.split(), "--output-dir", tmp_path / "out", preexec_fn=capped)
    assert done.returncode in (0, 1)
    assert "internal fault" not in done.stderr and "MemoryError" not in done.stderr
