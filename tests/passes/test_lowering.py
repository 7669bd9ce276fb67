import itertools
import random

import pytest

import nirkit
from nirkit import Builder, Limits, NirError, Shader, using_limits
from nirkit.core.ops.evaluate import is_undefined
from nirkit.core.ops.intrinsic import unknown_intrinsic
from nirkit.core.ops.operations import portable_operations
from nirkit.passes import lower_bit_size

EDGES = {
    8: (0, 1, 2, 7, 8, 9, 0x7F, 0x80, 0x81, 0xFF),
    16: (0, 1, 15, 16, 0x3C00, 0x3C01, 0xBC00, 0x7BFF, 0x7C00, 0x7FFF, 0x8000, 0xFFFF),
}


def is_nan(pattern):
    return pattern & 0x7FFF > 0x7C00


@pytest.mark.parametrize(
    "opcode", sorted({*(op.name for op in portable_operations().alu if op.widens), *lower_bit_size._BY_SIZE})
)
def test_lowering_the_bit_size_keeps_each_result(opcode):
    op, rng = portable_operations().alu[opcode], random.Random(opcode)
    shader = Shader()
    build = Builder(shader.add_function("main"))
    for bits in (16,) if op.inputs[0].base == "float" else (8, 16):
        for _ in range(40):
            pool = (*EDGES[bits], *(rng.getrandbits(bits) for _ in range(12)))
            sources = [build.const(*rng.choices(pool, k=t.components or 1), bits=t.bits or bits) for t in op.inputs]
            result = build.alu(op, *sources)
            if not is_undefined(op, bits, [source.values for source in sources]):
                build.intrinsic(unknown_intrinsic("use"), result)
    lowered = nirkit.optimize(shader, "lower-bit-size")
    assert all(alu.operation_bits >= 32 for alu in lowered.entrypoint.instructions(opcode))
    folded = [nirkit.optimize(each, "constant-fold").entrypoint.instructions("use") for each in (shader, lowered)]
    for before, after in zip(*folded, strict=True):
        (want,), (got,) = before.sources[0].constant, after.sources[0].constant
        if op.output.base == "float" and (op.approximate or is_nan(want)):
            assert is_nan(got) == is_nan(want)
            assert is_nan(want) or abs(got - want) <= 1
        else:
            assert got == want


def test_many_early_returns_do_not_nest():
    text = "%c = @elect\n" + "if %c {\nreturn\n}\n@demote\n" * 100
    main = nirkit.optimize(text, "lower-returns").entrypoint
    assert max(main.body.depths().values()) == 2
    assert not list(main.instructions("return"))


def test_inlining_that_would_explode_is_refused_before_it_starts():
    levels = "".join(f"impl f{b} {{\ncall f{a}\ncall f{a}\n}}\n" for a, b in itertools.pairwise(range(60)))
    with pytest.raises(NirError, match="more than 2,000,000 instructions; --max-instructions"):
        nirkit.optimize(f"impl f0 {{\n@demote\n}}\n{levels}", "inline")
    with using_limits(Limits(nesting=1)), pytest.raises(NirError, match="--max-nesting"):
        nirkit.optimize("impl f {\nloop {\n}\n}\nimpl main {\nloop {\ncall f\n}\n}", "inline")
