"""What a plugin author is told when something is wrong."""

import base64
import re
import shlex
import zlib

import pytest
from commands import ROOT, command, write_plugin

import nirkit
from nirkit.cli import plugin_lists
from nirkit.plugins.host import PluginHost

SHADER = "%x = @load_local_invocation_index\n%unused = ineg %x\n%y = iadd %x, %x\n@store_ssbo (%y, %x, %x)\n"
PASSES = '''
@function_pass("crash")
def crash(func, *, loudly: bool = False):
    """Always fails."""
    raise KeyError("mislaid")

@function_pass("vandal")
def vandal(func):
    next(func.instructions()).remove()

@function_pass("wrong")
def wrong(func):
    for instr in func.instructions("iadd"):
        instr.replace_with(Builder(before=instr).inot(instr.sources[0]))

@hookimpl
def nirkit_passes():
    return [crash, vandal, wrong]
'''


def install(folder, name, text):
    write_plugin(folder, name, text)
    (metadata := folder / f"{name}-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(f"[nirkit]\n{name} = {name}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import no_such_module", r"faulty.py:2:1: error: the plugin 'faulty' could not be loaded: ModuleNotFound"),
        ("def broken(:", r"faulty.py:2:1: error: .*SyntaxError"),
        ("raise SystemExit(0)", r"could not be loaded: SystemExit"),
        ("def nirkit_passes(): return []", r"nirkit_passes needs the decorator @hookimpl"),
        ("@hookimpl\ndef nirkit_pases(): return []", r"no hook 'nirkit_pases'; did you mean 'nirkit_passes'"),
        ("@hookimpl\ndef nirkit_passes(): return [len]", r"expected a list of Pass, but it holds .* 'len'"),
        ("@hookimpl\ndef nirkit_rules():\n    1 / 0", r"faulty.py:4:1: error: .* failed in nirkit_rules: ZeroDiv"),
    ],
)
def test_a_faulty_file_is_an_error_that_says_why(tmp_path, text, message):
    with pytest.raises(nirkit.NirError, match=message):
        PluginHost([write_plugin(tmp_path, "faulty", text)])


def test_a_faulty_installed_plugin_provides_nothing_and_stops_nothing(tmp_path):
    install(tmp_path, "halfway", f"{PASSES}\n@hookimpl\ndef nirkit_backends(): raise OSError('no licence')")
    env = {"PYTHONPATH": str(tmp_path)}
    done = command("nir-opt", "--passes=dce", stdin=SHADER, env=env)
    assert (done.returncode, "ineg" in done.stdout, "iadd" in done.stdout) == (0, False, True)
    assert "warning: the plugin 'halfway' failed in nirkit_backends: OSError: no licence" in done.stderr
    assert "unknown pass 'crash'" in command("nir-opt", "--passes=crash", env=env).stderr
    assert re.search(r"halfway +halfway 1.0 +failed: OSError", command("nir-opt", "--list-plugins", env=env).stdout)


def test_a_clash_names_both_owners_and_stops_only_runs_that_use_the_name(tmp_path):
    plugins = [write_plugin(tmp_path, name, PASSES) for name in ("one", "two")]
    with pytest.raises(nirkit.NirError, match="the pass 'crash' is provided by both 'one' and 'two'"):
        nirkit.optimize(SHADER, "crash", plugins=plugins)
    assert "ineg" not in str(nirkit.optimize(SHADER, "dce", plugins=plugins))


def test_a_check_that_raises_is_named(tmp_path):
    text = "def picky(shader):\n    return 1 / 0\n@hookimpl\ndef nirkit_checks(): return [picky]"
    with pytest.raises(nirkit.NirError, match=r"check 'picky' of the plugin 'rules' raised ZeroDiv.*rules.py:3\)"):
        nirkit.parse(SHADER, plugins=[write_plugin(tmp_path, "rules", text)])


def test_a_fold_that_raises_is_named(tmp_path):
    text = 'U = AluType("uint")\nOP = AluOp("inverse", (U,), U, "", fold=lambda a: 1 // a)\n'
    plugin = write_plugin(tmp_path, "ops", f"{text}@hookimpl\ndef nirkit_operations(): return [OP]")
    with pytest.raises(nirkit.NirError, match=r"opcode 'inverse', given \(0,\), raised ZeroDiv.*ops.py:3\)"):
        nirkit.optimize("%a = load_const (0)\n%b = inverse %a", "constant-fold", plugins=[plugin])


def test_an_intrinsics_run_that_raises_is_named(tmp_path):
    text = 'OP = Intrinsic("dice", (), Result(1), "", run=lambda instr: 1 // 0)\n'
    plugin = write_plugin(tmp_path, "ops", f"{text}@hookimpl\ndef nirkit_operations(): return [OP]")
    with pytest.raises(nirkit.NirError, match=r":1:1: error: .*intrinsic 'dice' raised ZeroDiv.*ops.py:2\)"):
        nirkit.run("%a = @dice\n@use (%a)", {}, plugins=[plugin])


def test_a_requirement_can_name_a_bundled_pass_and_is_named_if_it_raises(tmp_path):
    text = """
tidy = Requirement("no negation", lambda func: not list(func.instructions("ineg")), "dce")
@hookimpl
def nirkit_passes():
    needs = {"tidy": tidy, "rash": Requirement("luck", lambda func: 1 / 0)}
    return [function_pass(name, requires=[need])(lambda func: None) for name, need in needs.items()]
"""
    plugins = [write_plugin(tmp_path, "needy", text)]
    assert "ineg" not in str(nirkit.optimize(SHADER, "tidy", plugins=plugins))
    with pytest.raises(nirkit.NirError, match=r"'rash' of the plugin 'needy' .* requirement that raised ZeroDiv"):
        nirkit.optimize(SHADER, "rash", plugins=plugins)


@pytest.mark.parametrize(
    ("passes", "flags", "message", "saved"),
    [
        ("crash{loudly}", [], r"'crash' of the plugin 'my plugin' in the function 'main' raised KeyError.*py:6\)", 0),
        ("vandal", [], r"'vandal' of the plugin 'my plugin' in the function 'main' left invalid IR", 0),
        ("wrong", ["--verify"], r"error: .*wrong", 1),
    ],
)
def test_the_reproducer_replays_the_failure(tmp_path, passes, flags, message, saved):
    write_plugin(tmp_path, "my plugin", PASSES)
    env = {"XDG_CACHE_HOME": str(tmp_path)} if flags else {}
    arguments = [f"--passes=dce,{passes}", "--load-plugin=my plugin.py", "--reproducer=r.nir", "--html-report=r.html"]
    done = command("nir-opt", *arguments, *flags, stdin=SHADER, cwd=tmp_path, env=env)
    assert done.returncode == 1
    assert re.search(message, done.stderr)
    packed = max(re.findall(r"[\w+/=]+", (tmp_path / "r.html").read_text()), key=len)
    assert re.search(r'"verdict": "(failed|invalid|differs)"', zlib.decompress(base64.b64decode(packed)).decode())
    text = (tmp_path / "r.nir").read_text()
    assert text.count("ineg") == saved
    again = command(*shlex.split(re.search("// replay: (.*)", text)[1]), env=env)
    assert again.returncode == 1
    assert re.search(message, again.stderr)


def test_no_reproducer_without_a_failure(tmp_path):
    command("nir-opt", "--passes=dce", "--reproducer", tmp_path / "r.nir", stdin=SHADER, check=True)
    assert not (tmp_path / "r.nir").exists()


def test_the_listings_say_what_is_loaded_and_where_from(tmp_path):
    host = PluginHost([write_plugin(tmp_path, "mine", PASSES), ROOT / "examples/split_fsub.py"])
    assert re.search(r"mine +\S+mine.py +passes crash, vandal, wrong\n", plugin_lists.plugin_list(host))
    assert re.search(r"\ndot +backends +.*Options: dominators", plugin_lists.backend_list(host))
    assert re.search(
        r"mine.py:3\n\nAlways fails.\n\n.*\n +loudly +true or false", plugin_lists.pass_help(host, "crash")
    )
    assert "preserves: ControlFlow, Dominance" in plugin_lists.pass_help(host, "split-fsub")
    assert "runs: " in plugin_lists.pass_help(host, "default")
    with pytest.raises(nirkit.UsageError, match="did you mean 'crash'"):
        plugin_lists.pass_help(host, "crush")


def test_a_third_partys_nir_tests(tmp_path):
    write_plugin(tmp_path, "mine", PASSES)
    files = {
        "stale": f"\ufeff//passes: dce\n{SHADER}//> something else\n".replace("\n", "\r\n"),
        "miscompiled": f"// passes: wrong\n{SHADER}",
        "crashing": f"// passes: crash\n{SHADER}",
        "shell": f"// passes: dce; touch touched $(touch touched)\n{SHADER}",
        "no-test": SHADER,
    }
    for name, text in files.items():
        (tmp_path / f"{name}.nir").write_bytes(text.encode())
    plain = ["-p", "nirkit.plugins.pytest_plugin", "-o", "nir_plugins=mine.py", "-q"]
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    assert "4 failed" in command("pytest", *plain, cwd=tmp_path, env=env).stdout
    assert "3 failed, 1 passed" in command("pytest", *plain, "--update-nir", cwd=tmp_path, env=env).stdout
    changed = [name for name, text in files.items() if (tmp_path / f"{name}.nir").read_bytes() != text.encode()]
    assert changed == ["stale"]
    assert not (tmp_path / "touched").exists()
