import subprocess
import sys

import awkward
import pytest
from commands import ROOT, command
from generate import generate

import nirkit
from nirkit.plugins.backends import emit_python
from nirkit.plugins.host import load_plugins

ODD = {
    "layouts": (ROOT / "tests/support/layouts.nir").read_text(),
    "goto": """
        impl main {
            block b0:
            %c = load_const (true)
            %zero = load_const (0)
            goto b2
            block b1:
            %next = iadd %i, %i
            goto b2 if %c else b3
            block b2:
            %i = phi b0: %zero, b1: %next
            goto b1
            block b3:
            goto b4
            block b4:
        }""",
    "divergence and debug information": """
        impl main {
            con block b0:
            // 0x1c8 drift.comp:9:4
            con 32 %0.total = load_const (0x00000001)
            div 32 %1 = @load_local_invocation_index (pass_flags: 0x1)
            div 32 %2 = iadd %1, %0.total
            con loop {
                div block b1:
                break
            }
            con block b2:
        }""",
    "unknown and older operations": """
        32x2 %0 = @load_novelty (flavour=odd one, bare)
        16x2 %1 = fnovel %0.yx, %0.x
        %zero = load_const (0)
        32 %2 = @load_ssbo (%0, %zero) (align_mul=4, access=0)
        @novelty (%1)""",
    "a construct after a jump": """
        block b0:
        %c = load_const (true)
        loop {
            block b1:
            %i = phi b0: %c, b1: %c, b4: %i
            continue
            if %c {
                block b2:
            } else {
                block b3:
            }
            block b4:
        }""",
    "numbers whose size nothing else gives": """
        16 %a = load_const (1.5)
        16 %b = load_const (-0.0)
        %c = fadd %a, %b
        64 %d = load_const (-1)
        32x2 %e = u2u32 %d.xx
        1 %f = load_const (true)
        %g = b2f32 %f
        32 %h = load_const (0x7f800000)
        %i = fneg %h""",
    "structs, a preamble and a matrix call": """
        struct Pair {
           uint first;
           vec2[2] second;
        }
        decl_function before ()
        impl before {
        }
        decl_function main () (entrypoint)
        impl main {
            preamble before
            %x = load_const (1)
            cmat_call_reduce before %x, %x
        }""",
}


def program_of(shader):
    return emit_python.run(shader, catalog=load_plugins().catalog)


def assert_rebuilds(shader):
    names = {}
    exec(program_of(shader), names)
    assert str(names["shader"]) == str(shader)
    assert not [found for found in nirkit.validate(names["shader"]) if found.severity == "error"]


@pytest.mark.parametrize("shader", [awkward.everything, awkward.with_awkward_names, lambda: awkward.nested(120)])
def test_awkward_shaders(shader):
    assert_rebuilds(shader())


@pytest.mark.parametrize("name", ODD)
def test_what_few_dumps_have(name):
    assert_rebuilds(nirkit.parse(ODD[name]))


@pytest.mark.parametrize("seed", range(6))
def test_random_shaders(seed):
    assert_rebuilds(generate(seed))
    assert_rebuilds(nirkit.optimize(generate(seed)))


def test_the_program_reads_as_one_would_write_it():
    shader = nirkit.parse("""
        decl_var shader_in INTERP_MODE_NONE none vec2 uv
        %slot = deref_var &uv
        %uv = @load_deref (%slot) (access=none)
        %limit = load_const (0.1)
        %low = flt %uv.y, %limit
        if %low {
            @demote
        }""")
    expected = 'v1 = b.load(uv_var)\n    v3 = b.flt(v1.swizzled("y"), 0.1)\n    with b.if_(v3):\n        b.demote()\n'
    assert expected in program_of(shader)


def test_run_as_a_program_with_a_plugins_operation_and_a_name_that_is_not_utf8(tmp_path):
    plugin, source, program = tmp_path / "ops.py", tmp_path / "in.nir", tmp_path / "out.py"
    plugin.write_text(
        "from nirkit import *\n@hookimpl\ndef nirkit_operations():\n"
        "    return [AluOp('fodd', (AluType('float'),), AluType('float'), 'Odd.')]"
    )
    source.write_bytes(b"shader: MESA_SHADER_COMPUTE\nname: caf\xe9\n%a = load_const (2.0)\n%b = fodd %a\n")
    command("nir-opt", source, "--load-plugin", plugin, "--emit=python", "-o", program, check=True)
    command("nir-opt", source, "--load-plugin", plugin, "-o", source, check=True)
    assert subprocess.check_output([sys.executable, program]) == source.read_bytes()
