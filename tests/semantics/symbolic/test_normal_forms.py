"""Both shaders are brought into normal form, so each form must refine the other."""

import pytest

from nirkit import Rule, op
from nirkit.semantics.proofs.verdicts import check_rule
from nirkit.semantics.symbolic.normal_forms import NORMAL_FORMS, K, a


@pytest.mark.parametrize("rule", NORMAL_FORMS, ids=str)
def test_a_normal_form_is_proved_both_ways(rule):
    *sides, condition = rule.terms
    if not rule.pattern.term.opcode.declaration.on_floats:
        # A pattern must hold every variable. And Z3 gives up on dividing wider numbers by any power of two.
        named = a if condition is None else op.ixor(a.sized(16), K)
        sides = [op.ixor(named, side) for side in sides]
    for pattern, replacement in (sides, sides[::-1]):
        assert check_rule(Rule(pattern, replacement, when=condition)).status == "proved"
