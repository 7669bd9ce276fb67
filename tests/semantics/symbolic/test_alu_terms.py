import math
import random

import pytest
import z3

from nirkit import FloatControls, as_float, evaluate
from nirkit.core.ops.evaluate import is_undefined
from nirkit.core.ops.operations import portable_operations
from nirkit.semantics.proofs.sampling import edge_values, random_value
from nirkit.semantics.symbolic.alu import alu_terms, as_bits

OPCODES = portable_operations().alu
CONTEXT = z3.Context()
EVERY_SIZE = frozenset({16, 32, 64})
# The wider vectors repeat the same definitions.
DEFINED = [op.name for op in OPCODES if op.meaning and all(kind.components <= 4 for kind in (op.output, *op.inputs))]


@pytest.fixture(autouse=True)
def no_global_context(monkeypatch):
    monkeypatch.setattr(z3.z3, "main_ctx", lambda: pytest.fail("a term was built in Z3's global context"))


def is_nan(kind, bits, pattern):
    return kind.base == "float" and math.isnan(as_float(pattern, kind.bits or bits))


def check(op, bits, controls, rng):
    kinds = [(kind.bits or bits, kind.base == "float", kind.components or 1) for kind in op.inputs]
    inputs = [[z3.FreshConst(z3.BitVecSort(size, CONTEXT)) for _ in range(width)] for size, _, width in kinds]
    terms = alu_terms(op, bits, inputs, 1, controls)
    assert terms.is_modelled
    patterns = list(map(as_bits, terms.value))
    for first in (*edge_values(*kinds[0][:2]), *[None] * 6):
        sources = [[random_value(rng, size, is_float) for _ in range(width)] for size, is_float, width in kinds]
        sources[0][0] = sources[0][0] if first is None else first
        if op.name.startswith("pack_half") and any(is_nan(op.inputs[0], bits, x) for xs in sources for x in xs):
            continue
        model = z3.Model(CONTEXT)
        for variables, values in zip(inputs, sources):
            for variable, value in zip(variables, values):
                model.update_value(variable, z3.BitVecVal(value, variable.size(), CONTEXT))
        undefined = is_undefined(op, bits, sources, controls)
        assert z3.is_true(model.eval(terms.undefined[0])) == undefined, (bits, sources)
        for term, pattern, expected in zip(terms.value, patterns, evaluate(op, bits, sources, 1, controls)):
            if is_nan(op.output, bits, expected):
                assert z3.is_true(model.eval(z3.fpIsNaN(term, CONTEXT))), (bits, sources)
            elif not undefined:
                assert model.eval(pattern, model_completion=True).as_long() == expected, (bits, sources)


@pytest.mark.parametrize("name", DEFINED)
def test_the_solver_and_the_evaluator_agree_on(name):
    op, rng = OPCODES[name], random.Random(name)
    for bits in op.bit_sizes or (32,):
        check(op, bits, FloatControls(), rng)
        if op.on_floats:
            check(op, bits, FloatControls(EVERY_SIZE, EVERY_SIZE), rng)


def test_an_opcode_with_only_a_fold_is_an_unknown_function():
    x, y = z3.BitVecs("x y", 32, CONTEXT)
    one, same, other = (alu_terms(OPCODES["fsin"], 32, [[source]]) for source in (x, x, y))
    assert not one.is_modelled
    assert one.value[0].eq(same.value[0])
    assert not one.value[0].eq(other.value[0])
