"""Writing the syntax of Mesa 23.0."""

import random
import re
from pathlib import Path

import pytest
from commands import command
from generate import case, generate

import nirkit
from nirkit.plugins.classic.printer import print_classic

START = """
%r = @decl_reg (num_components=2, num_array_elems=0, bit_size=32)
%a = load_const (1.0, -2.0)
"""


def written(text):
    lines = print_classic(nirkit.parse(START + text)).splitlines()
    return [line.strip() for line in lines if " = " in line or "intrinsic" in line][1:]


def test_a_dump_of_23_0_is_written_as_mesa_wrote_it():
    def essence(text):
        return [re.sub(r"ssa_\d+| /\*\d+\*/", "", line) for line in text.strip().splitlines()]

    path = Path(__file__).with_name("samples") / "calls-struct-params.23.0.txt"
    assert essence(command("nir-opt", "--emit=nir-classic", path).stdout) == essence(path.read_text())


def test_registers_masks_and_modifiers_fold():
    assert written("""
        %old = @load_reg (%r)
        %abs = fabs %old.yx
        %neg = fneg %abs
        %sum = fadd %neg, %a
        %sat = fsat %sum
        @store_reg (%sat, %r) (wrmask=y)
    """) == ["r0.y = fadd.sat -abs(r0.x), ssa_0.y"]


def test_what_would_change_the_meaning_does_not_fold():
    assert written("""
        %old = @load_reg (%r)
        @store_reg (%a, %r)
        %neg = fneg %old
        %sum = iadd %neg, %a
        %sat = fsat %sum
        %seen = @load_reg (%r)
        @store_reg (%sat, %r)
        @use (%seen)
    """) == [
        "vec2 32 ssa_1 = mov r0",
        "r0 = mov ssa_0",
        "vec2 32 ssa_2 = fneg ssa_1",
        "vec2 32 ssa_3 = iadd ssa_2, ssa_0",
        "vec2 32 ssa_4 = fsat ssa_3",
        "vec2 32 ssa_5 = mov r0",
        "r0 = mov ssa_4",
        "intrinsic use (ssa_5) ()",
    ]


def test_intrinsics_get_their_old_names():
    assert written("""
        %zero = load_const (0)
        %n = @ssbo_atomic (%zero, %zero, %zero) (access=coherent|non-uniform, atomic_op=umax, offset_shift=0)
        @barrier (execution_scope=WORKGROUP)
    """)[1:] == [
        "vec1 32 ssa_2 = intrinsic ssbo_atomic_umax (ssa_1, ssa_1, ssa_1) (access=33)",
        "intrinsic scoped_barrier () (execution_scope=WORKGROUP)",
    ]


@pytest.mark.parametrize("seed", range(12))
def test_random_shaders_keep_their_results(seed):
    shader = nirkit.optimize(generate(seed), "inline,locals-to-regs,from-ssa")
    text = print_classic(shader)
    assert not re.search(r"%\d|_reg \(", text)
    assert nirkit.run(text, case(seed)) == nirkit.run(shader, case(seed))


def register_traffic(seed):
    """One block that reads and writes two registers in any order, through modifiers, masks and an index."""
    rng = random.Random(seed)
    lines = [f"%r{n} = @decl_reg (num_components=2, num_array_elems={n * 2}, bit_size=32)" for n in (0, 1)]
    lines += ["%i = @decl_reg (num_components=1, num_array_elems=0, bit_size=32)", "%c0 = load_const (0)"]
    lines += ["%c1 = load_const (1)", "%v = load_const (0.25, -3.0)", "@store_reg (%c0, %i)"]
    places = [("", "%r0", 0), ("", "%r1", 0), ("", "%r1", 1)]
    lines += [f"@store_reg (%v, {register}) (base={base})" for _, register, base in places]
    values, index = ["%v"], "%c1"
    for n in range(40):
        a, b = (rng.choice(values[-3:]) for _ in "ab")
        form, register, base = rng.choice([*places, ("_indirect", f"%r1, {index}", 0)])
        kind = rng.randrange(10)
        if kind < 3:
            lines.append(f"@store_reg{form} ({a}, {register}) (base={base}, wrmask={rng.choice(['x', 'y', 'xy'])})")
        elif kind == 3:
            index = f"%i{n}"
            lines += [f"{index} = @load_reg (%i)", f"@store_reg (%c{rng.randrange(2)}, %i)"]
        else:
            alu = rng.choice([f"fneg {a}.yx", f"fabs {a}", f"fsat {a}", f"fadd {a}, {b}.yx", f"fsub {a}, %v"])
            lines.append(f"%v{n} = " + (alu if kind > 5 else f"@load_reg{form} ({register}) (base={base})"))
            values.append(f"%v{n}")
    for n, (_, register, base) in enumerate(places):
        lines += [f"%end{n} = @load_reg ({register}) (base={base})", f"%at{n} = load_const ({8 * n})"]
        lines.append(f"@store_ssbo (%end{n}, %c0, %at{n})")
    return "\n".join(lines)


def test_folding_never_moves_an_access_past_another():
    buffers = {"buffers": {"0.0": {"type": "uint32", "data": [0] * 6}}}
    for seed in range(60):
        shader = nirkit.optimize(register_traffic(seed), "dce")
        assert nirkit.run(print_classic(shader), buffers) == nirkit.run(shader, buffers), seed
