import subprocess
import sys
import zipfile

from commands import ROOT, command


def test_a_wheel_built_from_the_sdist_is_whole_and_works_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, ROOT], check=True, capture_output=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    data = [
        path
        for suffix in ("py", "lark", "mako", "txt")
        for top in ("core", "passes", "semantics", "plugins", "cli")
        for path in (ROOT / top).rglob(f"*.{suffix}")
    ]
    assert not {f"nirkit/{path.relative_to(ROOT)}" for path in data} - packed
    assert "nirkit/py.typed" in packed

    elsewhere = {"cwd": tmp_path, "env": {"PYTHONPATH": str(tmp_path / "site")}}
    assert command("python", "-c", "import nirkit; print(nirkit.__file__)", **elsewhere).stdout.startswith(
        str(tmp_path)
    )
    flags = (ROOT / "examples/early-return.nir", "--passes=default", "--emit=dot")
    done = command("nir-opt", *flags, **elsewhere)
    assert (done.returncode, done.stdout) == (0, command("nir-opt", *flags).stdout)
