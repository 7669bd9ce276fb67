import signal
import subprocess
import sys
from pathlib import Path

import pytest
from commands import ROOT, command
from generate import generate

import nirkit

PLANTED = ("--load-plugin", ROOT / "tests/support/planted.py")


@pytest.fixture
def large(tmp_path):
    path = tmp_path / "large.nir"
    path.write_text(str(generate(4, statements=16)))
    assert path.read_text().count("\n") > 1000
    return path


@pytest.mark.parametrize(
    ("passes", "symptom"),
    [
        ("crash", "raised KeyError"),
        ("corrupt", "left invalid IR"),
        ("miscompile{old=imul,new=iadd}", "changed what the shader does"),
    ],
)
def test_a_planted_fault_comes_down_to_a_few_instructions(large, tmp_path, passes, symptom):
    small = tmp_path / "small.nir"
    assert command("nir-reduce", large, *PLANTED, f"--passes={passes}", "-o", small).returncode == 0
    assert nirkit.parse(small.read_text()).instruction_count() <= 15
    again = command("nir-opt", small, *PLANTED, f"--passes={passes}", "--verify", "--verify-cases", tmp_path)
    assert again.returncode == 1
    assert symptom in again.stderr


def test_a_command_decides_and_sees_only_valid_nir(large, tmp_path):
    script = tmp_path / "it's a test.sh"
    script.write_text('cat "$1" >> "$2"; grep -q " umax " "$1"')
    done = command("nir-reduce", large, "--test", f'sh "{script}" {{}} {tmp_path / "seen.nir"}')
    assert nirkit.parse(done.stdout).instruction_count() <= 4
    assert " umax " in done.stdout
    assert len(nirkit.parse_all((tmp_path / "seen.nir").read_text())) > 10


def test_a_pointer_never_stands_in_for_what_it_holds(tmp_path):
    path = tmp_path / "load.nir"
    path.write_text(
        "decl_var shader_temp uint x\nimpl main {\n%p = deref_var &x\n%v = @load_deref (%p)\n@use (%v)\n}\n"
    )
    done = command("nir-reduce", path, "--test", """sh -c 'grep -q @use "$0" && grep -q deref_var "$0"' {}""")
    (use,) = nirkit.parse(done.stdout).entrypoint.instructions("use")
    assert not isinstance(use.sources[0].value, nirkit.Deref)


def test_a_shader_with_no_fault_is_refused(large):
    done = command("nir-reduce", large, "--passes=dce")
    assert (done.returncode, done.stdout) == (1, "")
    assert "nothing to reduce" in done.stderr


def test_ctrl_c_keeps_the_best_so_far(large, tmp_path):
    # The second shader to be accepted, which is the first smaller one, makes the next attempt interrupt the search.
    script = tmp_path / "test.sh"
    script.write_text(
        f'cd {tmp_path}; [ -e second ] && {{ kill -INT $PPID; exit 1; }}\ngrep -q " umax " "$1" || exit 1\n'
        "[ -e first ] && touch second; touch first"
    )
    argv = [Path(sys.executable).with_name("nir-reduce"), large, "--test", f"sh {script}"]
    done = subprocess.run(
        argv, capture_output=True, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    assert done.returncode == 130
    assert "best so far" in done.stderr
    assert " umax " in done.stdout
    assert 15 < nirkit.parse(done.stdout).instruction_count() < nirkit.parse(large.read_text()).instruction_count()


def test_a_step_of_a_trace_shrinks_to_what_the_pass_got_wrong(tmp_path):
    small = tmp_path / "small.log"
    assert command("nir-reduce", ROOT / "examples/trace.log", "--step", 10, "-o", small).returncode == 0
    before, after = nirkit.parse_all(small.read_text())
    assert after.instruction_count() <= 12
    assert "ishr" in str(after) and "ishr" not in str(before)
    assert "nir_opt_algebraic: differs" in command("nir-verify", small, "--cases", tmp_path).stdout


def test_two_files_shrink_together_only_if_they_differ(large, tmp_path):
    assert "nothing to reduce" in command("nir-reduce", large, large).stderr
    wrong = tmp_path / "wrong.nir"
    wrong.write_text(large.read_text().replace("= imul ", "= iadd "))
    before, after = nirkit.parse_all(command("nir-reduce", large, wrong).stdout)
    assert before.instruction_count() < nirkit.parse(large.read_text()).instruction_count() / 5
    assert nirkit.compare(before, after).status == "differs"


HEAD = """shader: MESA_SHADER_COMPUTE
block b0:
%0 = load_const (0)
%4 = load_const (4)
%x = @load_ssbo (%0, %0) (align_mul=4)
%y = @load_ssbo (%0, %4) (align_mul=4)
%p = imul %x, %y
%q = ixor %p, %y
%a = iadd %q, %x
""".replace("%x =", "32 %x =").replace("%y =", "32 %y =")
TAIL = """%s = imul %r, %y
%t = iadd %s, %p
%1 = load_const (1)
@store_ssbo (%t, %1, %0) (wrmask=x, align_mul=4)
"""


def reduced(tmp_path, before, after):
    for name, middle in (("before.nir", before), ("after.nir", after)):
        (tmp_path / name).write_text(f"{HEAD}{middle}\n{TAIL}")
    done = command("nir-reduce", "before.nir", "after.nir", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    old, new = nirkit.parse_all(done.stdout)
    assert nirkit.compare(old, new).status == "differs"
    return old.entrypoint


def test_a_step_keeps_the_whole_pattern_that_a_rule_matched_and_folds_the_rest(tmp_path):
    inner = "%l = ishl %a, %4\n%m = iadd %l, %y\n@use (%m)\n"
    before = reduced(tmp_path, f"{inner}%r = ushr %m, %4", f"{inner}%n = ushr %y, %4\n%r = iadd %a, %n")
    [root] = before.instructions("ushr")
    assert root.sources[0].value.opcode == "iadd"
    assert "ishl" in [use.value.opcode for use in root.sources[0].value.sources]
    assert not [*before.instructions("imul", "ixor")]
    assert len([*before.instructions()]) <= 12


def test_a_step_keeps_both_of_the_breaks_that_were_merged(tmp_path):
    def loop(exits):
        start = "%one = load_const (1)\nloop {\n%i = phi b0: %0, b9: %j\n%k = iand %a, %one\n"
        return f"{start}%c = ult %i, %4\n%d = ult %i, %k\n{exits}block b9:\n%j = iadd %i, %one\n}}\n%r = mov %i"

    leave = "if {} {{\n}} else {{\nbreak\n}}\n".format
    before = reduced(tmp_path, loop(leave("%c") + leave("%d")), loop("%e = ior %c, %d\n" + leave("%e")))
    assert len([*before.instructions("break")]) == 2


def test_a_step_keeps_the_store_that_made_another_seem_dead(tmp_path):
    first, second = (f"@store_ssbo ({value}, %4, %0) (wrmask=x, align_mul=4)\n" for value in ("%a", "%y"))
    load = "32 %r = @load_ssbo (%4, %0) (align_mul=4)\n"
    before = reduced(tmp_path, first + load + second, load + second)
    accesses = [instr.opcode for instr in before.instructions() if instr.opcode.endswith("_ssbo")]
    assert "store_ssbo load_ssbo store_ssbo" in " ".join(accesses)


def test_operands_that_a_pass_only_swapped_are_not_taken_for_its_fault(tmp_path):
    before = reduced(tmp_path, "%m = ushr %a, %4\n%r = iadd %m, %y", "%m = ishr %a, %4\n%r = iadd %y, %m")
    assert [*before.instructions("ushr")]
