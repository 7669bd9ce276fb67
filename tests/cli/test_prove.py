import json
import os
import shlex
import subprocess
import sys

import pytest
from commands import command

import nirkit
from nirkit.cli import opt, prove_job, verify
from nirkit.cli.prove import main

RIGHT = "(('ineg', ('ineg', a)), a),"
WRONG = "(('idiv', a, 2), ('ishr', a, 1)),"
MINOR = "(('fadd', a, 0.0), a),"
UNKNOWN = "(('iadd(is_lucky)', a, 1), a),"
XFAIL = "'true', nir_algebraic.TestStatus.XFAIL),"
SHADER = "impl main {\n32 %a = @load_local_invocation_index\n%b = isub %a, %a\n%c = imul %b, %a\n@use (%c)\n}"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    prove_job.rules_in.cache_clear()


def write(path, *rules, after="print(nir_algebraic.AlgebraicPass('first', rules).render())"):
    """The first rule is on line 4."""
    with open(path, "w") as file:
        file.write("\n".join(["import nir_algebraic", "a, b = 'ab'", "rules = [", *rules, "]", after, ""]))
    return str(path)


def rows(path="rows.jsonl"):
    with open(path) as file:
        return [json.loads(line) for line in file]


def test_a_wrong_rule_is_shown_as_mesa_spells_it(capsys):
    assert main([write("rules.py", RIGHT, WRONG)]) == 1
    out, err = capsys.readouterr()
    assert "rules.py:5:1: error: the rule (('idiv', 'a', 2), ('ishr', 'a', 1)) is wrong" in err
    assert "a = -1 (0xff) at 8 bits\n  the pattern gives 0 (0x00) at 8 bits\n  the replacement gives -1" in err
    assert "2 rules: 1 proved at every size, 0 tested, 1 wrong" in out


def test_since_checks_only_what_the_other_file_lacks(capsys):
    older, newer = write("older.py", WRONG), write("newer.txt", RIGHT, WRONG.replace(", ", ",  "))
    assert main([newer, "--since", older]) == 0
    assert "1 rule: 1 proved" in capsys.readouterr().out


def test_the_report_is_the_same_for_any_number_of_workers(tmp_path):
    path = write("rules.py", RIGHT, WRONG, "(('iadd(is_lucky)', a, 1), a),")
    assert main([path, "--report=one.jsonl"]) == 1
    assert command("nir-prove", tmp_path / path, "-j2", "--report", tmp_path / "two.jsonl").returncode == 1
    one, two = (
        [json.loads(line) for line in (tmp_path / n).read_text().splitlines()] for n in ("one.jsonl", "two.jsonl")
    )
    assert one == [{**row, "file": path} for row in two]
    assert [(row["line"], row["verdict"]) for row in one] == [(4, "proved"), (5, "wrong"), (6, "unchecked")]
    assert one[1]["counterexample"]["inputs"] == {"a": ["0xff"]}
    assert "is_lucky" in one[2]["reason"]


def test_the_saved_sides_differ_under_nir_verify(capsys):
    assert main([write("rules.py", WRONG), "--save=wrong"]) == 1
    assert verify.main(["wrong/before/rules-4.nir", "wrong/after/rules-4.nir"]) == 1
    assert "differs" in capsys.readouterr().out


def test_a_file_runs_as_in_mesas_build_and_writes_nothing(tmp_path, capsys):
    after = (
        "import argparse, sys\nfrom nir_opcodes import type_sizes\n"
        "rules += [((f'iand@{bits}', a, -1), a) for bits in type_sizes('int')]\n"
        "parser = argparse.ArgumentParser()\nparser.add_argument('--out', required=True)\n"
        "with open(parser.parse_args().out, 'w') as out:\n"
        "    out.write(nir_algebraic.AlgebraicPass('first', rules, build_tests=False).render())\nsys.exit(0)"
    )
    assert main([write("rules.py", "(('ior', a, a), a, 'true', nir_algebraic.TestStatus.XFAIL),", after=after)]) == 0
    assert "6 rules: 6 proved" in capsys.readouterr().out
    assert [path.name for path in tmp_path.glob("*.*")] == ["rules.py"]


@pytest.mark.parametrize(
    ("rule", "after", "message"),
    [
        ("(('iadd', a), a),", "", "rules.py:4:1: error: the rule (('iadd', 'a'), 'a') is malformed"),
        ("(('isbu', a, b), a),", "", "rules.py:4:1: error: the rule (('isbu', 'a', 'b'), 'a') is malformed: unknown"),
        ("5,", "", "rules.py:4:1: error: the rule 5 is malformed"),
        ("(('iadd', a, z), a),", "", "rules.py:4:14: error: this rule cannot be computed: NameError"),
        (f"{RIGHT[:-1]} {RIGHT}", "", "is a comma missing?"),
        ("", "import absent", "rules.py:7:1: error: the file failed to run: ModuleNotFoundError"),
    ],
)
def test_a_fault_is_located_and_the_other_rules_are_checked(rule, after, message, capsys):
    assert main([write("rules.py", rule, RIGHT, after=after)]) == 1
    out, err = capsys.readouterr()
    assert message in err
    assert ": 1 proved" in out


@pytest.mark.parametrize(("text", "message"), [("x = (", ":1:5: error: the file failed"), ("", "found no rules")])
def test_a_file_without_rules_is_a_fault(text, message, tmp_path, capsys):
    (tmp_path / "older.py").write_text(text)
    assert main([write("rules.py", RIGHT), "--since=older.py"]) == 1
    out, err = capsys.readouterr()
    assert message in err
    assert not out


def test_a_rule_that_takes_too_long_is_given_up(monkeypatch, capsys):
    check = prove_job.check_readings

    def stall(readings, *others):
        while "idiv" in str(readings):
            pass
        return check(readings, *others)

    monkeypatch.setattr(prove_job, "check_readings", stall)
    monkeypatch.setattr(prove_job, "_SECONDS", 0.5)
    assert main([write("rules.py", WRONG, RIGHT)]) == 0
    assert "1 unchecked: it took too long\n2 rules: 1 proved" in capsys.readouterr().out


def test_harmful_rules_come_first_and_can_fail_a_gate_alone(capsys):
    assert main([write("rules.py", MINOR, WRONG), "--fail-on=harmful", "--report=rows.jsonl"]) == 1
    err = capsys.readouterr().err
    assert err.index("error: the rule (('idiv'") < err.index("warning: the rule (('fadd'")
    assert [row["rank"] for row in rows()] == ["minor", "harmful"]
    assert main([write("minor.py", MINOR), "--fail-on=harmful"]) == 0
    assert main(["minor.py"]) == 1


def test_a_rule_that_is_expected_to_be_wrong_fails_no_run(capsys):
    marked = write("marked.py", f"{WRONG[:-2]}, {XFAIL}", f"{RIGHT[:-2]}, {XFAIL}")
    assert main([marked, "--require=proved"]) == 0
    out, err = capsys.readouterr()
    assert "marked.py:4:1: warning: the rule (('idiv', 'a', 2), ('ishr', 'a', 1)) is wrong" in err
    assert "marked.py:5:1: warning: the rule (('ineg', ('ineg', 'a')), 'a') is marked XFAIL, but is proved" in err
    assert "1 wrong, expected" in out
    assert main([write("unmarked.py", WRONG), "--since", marked]) == 1


def test_a_when_that_cannot_be_translated_spoils_only_its_rule():
    rules = [f"(('imul', a, '#b(uint)'), a, nir_algebraic.TransformCondExpr('{c}'))," for c in ("b == 1", "odd(b)")]
    assert main([write("rules.py", *rules), "--report=rows.jsonl"]) == 0
    assert [row["verdict"] for row in rows()] == ["proved", "unchecked"]
    assert rows()[0]["rule"] == "(('imul', 'a', '#b(uint)'), 'a', when('b == 1'))"
    assert main(["rules.py", "--require=tested"]) == 1


NARROW = "(('find_lsb', a), ('find_lsb', ('u2u32', a)), 'options->x && options->y'),"
BY_ZERO = "(('iadd', a, ('umin', '#b', 1)), ('iadd', a, 1)),"


@pytest.mark.parametrize(
    ("earlier", "later", "verdict", "rank"),
    [
        ("(('find_lsb', 'a@64'), ('find_lsb', a), 'options->y'),", NARROW, "proved", None),
        ("(('find_lsb', 'a@64'), ('find_lsb', a), 'options->z'),", NARROW, "wrong", "harmful"),
        ("(('find_lsb(is_used_once)', 'a@64'), ('find_lsb', a)),", NARROW, "wrong", "harmful"),
        ("(('find_lsb', '#a@64'), ('find_lsb', a)),", NARROW, "wrong", "harmful"),
        ("(('find_lsb', 'a@16'), ('find_lsb', a)),", NARROW, "wrong", "harmful"),
        ("(('iadd', a, ('umin', 0, b)), a),", BY_ZERO, "wrong", "minor"),  # a vector may have a 0 beside a 1
        ("(('iadd', a, ('umin', 2, 1)), ('iadd', a, 1)),", BY_ZERO, "wrong", "harmful"),
    ],
)
def test_a_rule_is_not_blamed_where_an_earlier_one_comes_first(earlier, later, verdict, rank):
    main([write("rules.py", earlier, later), "--report=rows.jsonl"])
    assert (rows()[1]["verdict"], rows()[1].get("rank")) == (verdict, rank)


@pytest.mark.parametrize(
    ("rules", "flags", "message"),
    [
        ([RIGHT], ["--only=no such rule"], "no rule has 'no such rule'"),
        ([RIGHT], ["--only=no such rule", "--since=rules.py"], "no rule has 'no such rule'"),
        ([], [], "there is no rule"),
        ([UNKNOWN], [], "no rule was judged"),
    ],
)
def test_a_run_that_judges_nothing_fails(rules, flags, message, capsys):
    assert main([write("rules.py", *rules), *flags]) == 1
    assert message in capsys.readouterr().err


def test_a_since_that_finds_no_change_passes():
    assert main([write("rules.py", WRONG), "--since=rules.py"]) == 0


def test_a_worker_that_dies_fails_the_run_and_costs_one_rule(monkeypatch, capsys):
    check = prove_job.check_readings
    monkeypatch.setattr(
        prove_job, "check_readings", lambda r, *rest: os._exit(9) if "idiv" in str(r) else check(r, *rest)
    )
    assert main([write("rules.py", WRONG, RIGHT)]) == 1
    out, err = capsys.readouterr()
    assert "rules.py:4:1: error: the rule (('idiv', 'a', 2), ('ishr', 'a', 1)) was not checked: its worker died" in err
    assert "2 rules: 1 proved" in out


def test_a_pipe_reaches_workers_that_do_not_fork(tmp_path):
    program = (
        "import multiprocessing, sys; from nirkit.cli.prove import main\n"
        "multiprocessing.set_start_method('spawn'); sys.exit(main(['/dev/stdin', '-j2']))"
    )
    text = (tmp_path / write("rules.py", RIGHT, WRONG)).read_text()
    done = subprocess.run([sys.executable, "-c", program], input=text, capture_output=True, text=True, timeout=120)
    assert "/dev/stdin:5:1: error: the rule (('idiv'" in done.stderr
    assert "2 rules: 1 proved at every size, 0 tested, 1 wrong" in done.stdout


def test_the_printed_command_is_quoted(capsys):
    assert main([write("rules.py", WRONG), "--save=my cases"]) == 1
    line = capsys.readouterr().err.partition("saved for: ")[2].splitlines()[0]
    assert shlex.split(line) == ["nir-verify", "my cases/before/rules-4.nir", "my cases/after/rules-4.nir"]


@pytest.mark.parametrize(
    ("rule", "options", "message"),
    [
        ("(('isbu', a, b), a),", "", "rules.py:4:1: error: unknown opcode 'isbu'; did you mean 'isub'?"),
        ("(('isub', a, b), a, 'options->lower_isub'),", ",options=lower_isbu", "did you mean 'lower_isub'?"),
    ],
)
def test_the_algebraic_pass_drops_no_rule_for_a_misspelling(rule, options, message, tmp_path, capsys):
    (tmp_path / "a.nir").write_text(SHADER)
    assert opt.main(["a.nir", f"--passes=algebraic{{rules={write(tmp_path / 'rules.py', rule)}{options}}}"]) == 1
    assert message in capsys.readouterr().err


def test_without_a_file_the_bundled_rules_are_checked(capsys):
    assert main(["--only=ineg(ineg(a))"]) == 0
    assert "1 rule: 1 proved" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "opcodes"),
    [("", ["ixor", "imul"]), (",options=has_and", ["ixor", "iand"]), (",table=second", ["iadd", "imul"])],
)
def test_the_algebraic_pass_applies_a_files_rules(options, opcodes, tmp_path, capsys):
    path = write(
        tmp_path / "rules.py",
        "(('isub(is_used_once)', a, b), ('ixor', a, b)),",
        "(('imul(is_used_by_if)', a, b), a),",
        "(('imul', a, '#b'), a),",
        "(('imul', a, b), a, nir_algebraic.TransformCondExpr('a->bit_size == 16')),",
        "(('imul', a, b), ('iand', a, b), 'options->has_and'),",
        after="nir_algebraic.AlgebraicPass('first', rules)\n"
        "nir_algebraic.AlgebraicPass('second', [(('isub', a, b), ('iadd', a, b))])",
    )
    (tmp_path / "a.nir").write_text(SHADER)
    assert opt.main(["a.nir", f"--passes=algebraic{{rules={path}{options}}}"]) == 0
    (function,) = nirkit.parse(capsys.readouterr().out).functions
    assert [instr.opcode for instr in function.instructions() if isinstance(instr, nirkit.Alu)] == opcodes
