import json

import pytest
from commands import command

import nirkit
from nirkit.cli import opt, prove_job, verify
from nirkit.cli.prove import main

RIGHT = "(('ineg', ('ineg', a)), a),"
WRONG = "(('idiv', a, 2), ('ishr', a, 1)),"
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

    def stall(readings, effort):
        while "idiv" in str(readings):
            pass
        return check(readings, effort)

    monkeypatch.setattr(prove_job, "check_readings", stall)
    monkeypatch.setattr(prove_job, "_SECONDS", 0.5)
    assert main([write("rules.py", WRONG, RIGHT)]) == 0
    assert "1 unchecked: it took too long\n2 rules: 1 proved" in capsys.readouterr().out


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
        "(('imul', a, b), ('iand', a, b), 'options->has_and'),",
        after="nir_algebraic.AlgebraicPass('first', rules)\n"
        "nir_algebraic.AlgebraicPass('second', [(('isub', a, b), ('iadd', a, b))])",
    )
    (tmp_path / "a.nir").write_text(SHADER)
    assert opt.main(["a.nir", f"--passes=algebraic{{rules={path}{options}}}"]) == 0
    (function,) = nirkit.parse(capsys.readouterr().out).functions
    assert [instr.opcode for instr in function.instructions() if isinstance(instr, nirkit.Alu)] == opcodes
