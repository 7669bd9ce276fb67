import sys

import pytest

from nirkit import AluOp, Rule, constants, op, variables
from nirkit.cli.opt import main
from nirkit.core.ops.alu import UINT
from nirkit.passes.rules import RULES
from nirkit.semantics.proofs.verdicts import check_rule

a, b, c = variables("a b c")
K, L = constants("K L")
TWICE = AluOp("twice", (UINT,), UINT, "2a.", fold=lambda a: 2 * a)


def test_no_bundled_rule_is_wrong(capsys):
    assert main(["--prove-rules", "-j2"]) == 0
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
        (Rule(op.fsin(K), K, when=op.flt(2.0, op.fsin(K))), "unchecked", "no test value"),
    ],
    ids=str,
)
def test_a_verdict_says_how_it_was_reached(rule, status, detail):
    verdict = check_rule(rule)
    assert verdict.status == status
    assert detail in verdict.detail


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
    assert main(["--prove-rules", "--prove-only=careless", f"--load-plugin={plugin}"]) == 1
    out, err = capsys.readouterr()
    assert "2 rules: 1 proved at every size, 0 tested, 1 wrong" in out
    assert "careless.py:6:5: error: the rule idiv(a, 2) -> ishr(a, 1) is wrong" in err
    assert "the replacement gives -" in err


def test_without_z3_the_message_names_the_extra(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "z3", None)
    assert main(["--prove-rules"]) == 1
    assert "nirkit[prove]" in capsys.readouterr().err
