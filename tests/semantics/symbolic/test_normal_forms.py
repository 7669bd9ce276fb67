import pytest

from nirkit import Rule
from nirkit.semantics.proofs.verdicts import check_rule
from nirkit.semantics.symbolic.normal_forms import NORMAL_FORMS


@pytest.mark.parametrize("rule", NORMAL_FORMS, ids=str)
def test_a_normal_form_is_proved_both_ways(rule):
    pattern, replacement, *conditions = rule.terms
    assert check_rule(rule).status == "proved"
