import math
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from nirkit import AluOp, Rule, constants, op, variables
from nirkit.cli.prove import main
from nirkit.core.ops.alu import UINT
from nirkit.passes.rules import RULES
from nirkit.semantics.proofs.verdicts import check_rule

a, b, c = variables("a b c")
K, L = constants("K L")
TWICE = AluOp("twice", (UINT,), UINT, "2a.", fold=lambda a: 2 * a)


def test_no_bundled_rule_is_wrong(capsys):
    assert main(["--require=tested", "-j2"]) == 0
    summary = capsys.readouterr().out.splitlines()[-2].split()
    assert int(summary[0]) == len(RULES)
    assert int(summary[2]) > 0.75 * len(RULES)  # proved, and not just tested


@pytest.mark.parametrize(
    "rule",
    [
        Rule(op.isub(a, b), op.isub(b, a)),
        Rule(op.ishl(a, b & 31), op.ishl(a, b)),  # only at 64 bits
        Rule(op.ieq(op.iadd(a, 0x1234567), 0), False),  # only for one value
        Rule(op.idiv(a, K), op.ishr(a, op.find_lsb(K)), when=op.ieq(op.bit_count(K), 1) & op.ilt(0, K)),
        Rule(op.ult(a, b), True, when=op.uge(b.low, a.high)),
        Rule(op.iadd(op.iadd(a, K), L).flagged("nuw"), op.iadd(a, op.iadd(K, L)).flagged("nuw")),
        Rule(op.iadd(op.iadd(a, K).flagged("nsw"), L).flagged("nsw"), op.iadd(a, op.iadd(K, L)).flagged("nsw")),
        Rule(op.fadd(a, 0.0), a),
        Rule(op.fmul(a, 0.0), 0.0, loses="inf nan"),
        Rule(op.fsub(a, a), 0.0, loses="sz"),
        Rule(op.fadd(op.fadd(a, b), c), op.fadd(a, op.fadd(b, c))),
        Rule(op.fmul(op.fadd(a, b), c), op.fadd(op.fmul(a, c), b), inexact=True),
        Rule(op.fsin(op.fneg(a)), op.fsin(a)),
        Rule(op.f2i32_sat(a), op.f2i32(a)),
        Rule(op.ball_iequal2(a, b), op.bany_inequal2(a, b)),
        Rule(op(TWICE)(a), op.ishl(a, 2)),
        Rule(op.imul(a, b), op.amul(a, b)),
        Rule(op.umin(a.sized(32) & 255, b & 255), op.fmin(a & 255, b & 255)),  # denormals, which may be flushed
        Rule(op.bcsel(op.ieq(a, 0), 0, op.udiv(b, a)), op.udiv(b, a)),  # which only folds to 0
    ],
    ids=str,
)
def test_a_wrong_rule_gets_a_counterexample(rule):
    verdict = check_rule(rule)
    assert verdict.status == "wrong"
    assert verdict.detail.startswith("a = ")


@pytest.mark.parametrize(
    ("rule", "status", "detail"),
    [
        (Rule(op.ishl(a.sized(8, 16, 32), b & 31), op.ishl(a, b)), "proved", ""),
        (Rule(op.fadd(a, 0.0), a, loses="sz"), "proved", ""),
        (Rule(op.fadd(op.fadd(a, b), c), op.fadd(a, op.fadd(b, c)), inexact=True), "tested", "round"),
        (Rule(op(TWICE)(a), op.iadd(a, a)), "tested", "no full model"),
        (Rule(op.umod(op.umod(a, b), b), op.umod(a, b)), "tested", "gave up"),
        (Rule(op(AluOp("mystery", (UINT,), UINT, ""))(a), a), "unchecked", "no fold"),
        (Rule(op.amul(a.sized(16), b), op.imul(a, b)), "proved", ""),
        (Rule(op.iand(a, 0), op.iand(op.udiv(a, 0), 0)), "proved", ""),
        (Rule(op.udiv(a, 0), 5), "unchecked", "proof is empty"),
        (Rule(op.iadd(a, K), 5, when=op.ult(K, 0)), "unchecked", "proof is empty"),
        (Rule(op.fsin(K), K, when=op.flt(2.0, op.fsin(K))), "unchecked", "no test value"),
    ],
    ids=str,
)
def test_a_verdict_says_how_it_was_reached(rule, status, detail):
    verdict = check_rule(rule)
    assert verdict.status == status
    assert detail in verdict.detail


@pytest.mark.parametrize(
    ("rule", "kind"),
    [
        (Rule(op.fadd(a, 0.0), a), "the sign of a zero"),
        (Rule(~op.flt(a, b), op.fge(a, b)), "on a NaN"),
        (Rule(op.fsub(a, a), 0.0, loses="nan"), ""),
        (Rule(op.flt(op.fabs(a), math.inf), op.feq(a, a)), "on an infinity"),
        (Rule(op.fmul(op.fmul(a.sized(32), 2.0), 0.5), a, loses="inf"), ""),
        (Rule(op.fmul(op.fmul(a.sized(32), 0.5), 2.0), a), "on a huge or tiny float"),
        (Rule(op.fadd(op.fadd(a.sized(32), 0.1), 0.2), op.fadd(a, op.fadd(0.1, 0.2))), "in rounding"),
        # These differ on a NaN too, which is far easier to come upon.
        (Rule(~op.flt(a, 1234.5), op.flt(1234.5, a)), "on ordinary values"),
        (
            Rule(op.fmax(a, b), op.bcsel(op.feq(op.fabs(a.sized(32)), 7777.0), 0.0, op.bcsel(op.flt(a, b), b, a))),
            "on ordinary values",
        ),
    ],
    ids=str,
)
def test_the_worst_kind_of_difference_is_the_one_shown(rule, kind):
    verdict = check_rule(rule)
    assert (verdict.reason if verdict.status == "wrong" else "") == kind
    assert verdict.is_harmful == (kind == "on ordinary values")


def test_threads_that_prove_at_once_get_the_verdicts_of_one():
    rules = [Rule(op.ishl(a, b & mask), op.ishl(a, b)) for mask in (7, 15, 31, 63)] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(check_rule, rules)) == list(map(check_rule, rules[:4])) * 4


def test_a_plugins_wrong_rule_is_reported_at_its_line(tmp_path, capsys):
    plugin = tmp_path / "careless.py"
    plugin.write_text(
        "from nirkit import Rule, hookimpl, op, variables\n"
        "(a,) = variables('a')\n"
        "@hookimpl\n"
        "def nirkit_rules():\n"
        "    yield Rule(op.iadd(a, a), op.imul(a, 2))\n"
        "    yield Rule(op.idiv(a, 2), op.ishr(a, 1))\n"
    )
    assert main(["--only=careless", f"--load-plugin={plugin}"]) == 1
    out, err = capsys.readouterr()
    assert "2 rules: 1 proved at every size, 0 tested, 1 wrong" in out
    assert "careless.py:6:5: error: the rule idiv(a, 2) -> ishr(a, 1) is wrong" in err
    assert "the replacement gives -" in err


def test_without_z3_the_message_names_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "z3", None)
    assert main([]) == 1
    assert "nirkit[prove]" in capsys.readouterr().err
