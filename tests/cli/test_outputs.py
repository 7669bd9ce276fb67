"""No way of naming outputs loses a file."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from commands import ROOT

import nirkit
from nirkit.cli.files import replacing

SHADER = str(nirkit.parse((ROOT / "examples/early-return.nir").read_text()))


@pytest.fixture
def folder(tmp_path):
    files = dict.fromkeys(("a.nir", "b.nir", "dumps/a.nir", "dumps/old/a.nir"), SHADER)
    files |= {"two.nir": SHADER * 2, "log": "earlier\n", "plugin.py": (ROOT / "examples/split_fsub.py").read_text()}
    files["game.log"] = "".join(f"I/MESA: {line}\n" for line in SHADER.splitlines())
    files["trace.nir"] = f"nir_opt_dce\n{SHADER}nir_opt_cse\n{SHADER}"
    files["rules.py"] = files["rules.jsonl"] = (ROOT / "examples/mesa_rules.py").read_text()
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "module").write_bytes(bytes.fromhex("03022307") + bytes(16))
    (tmp_path / "link.jsonl").symlink_to("a.nir")
    (tmp_path / "soft").symlink_to("new")
    (tmp_path / "hard").hardlink_to(tmp_path / "log")
    return tmp_path


def shell(line, folder):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(line, shell=True, cwd=folder, env=environment, capture_output=True, text=True, timeout=60)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("nir-opt --report a.nir b.nir", "a.nir, which is not a .jsonl file"),
        ("nir-opt --html-report game.log b.nir", "game.log, which is not a .html file"),
        ("nir-opt b.nir --report new/../a.nir", "is not a .jsonl file"),
        ("nir-opt b.nir --report link.jsonl", "is not a .jsonl file"),
        ("nir-opt dumps --output-dir new/../dumps/old", "another input"),
        ("nir-opt --reproducer a.nir a.nir", "this run reads"),
        ("nir-opt a.nir --emit=dot -o a.nir", "is not a .dot file"),
        ("nir-opt a.nir -o module", "is not a .nir file"),
        ("nir-opt a.nir --emit=python -o plugin.py --load-plugin plugin.py", "this run reads"),
        ("nir-opt a.nir log --report hard", "this run reads"),
        ("nir-gen reference -o plugin.py", "is not a .md file"),
        ("nir-prove log --report hard", "this run reads"),
        ("nir-prove rules.py --save rules.py", "needs a folder"),
        ("nir-prove rules.py --save new --report new/before", "needs as a folder"),
        ("nir-prove --report rules.py", "is not a .jsonl file"),
        ("nir-opt a.nir --passes='fixpoint(algebraic{rules=rules.jsonl})' --report rules.jsonl", "this run reads"),
        ("nir-opt a.nir --passes='algebraic{rules=rules.py}' --emit=python -o rules.py", "this run reads"),
        ("nir-opt game.log -o game.log", "is not a .nir file"),
        ("nir-opt trace.nir -o trace.nir", "holds other text"),
        ("nir-opt trace.nir --output-dir .", "holds other text"),
        ("nir-opt game.log --output-dir .", "is not a .nir file"),
        ("nir-opt a.nir b.nir -o a.nir", "this run reads"),
        ("nir-reduce a.nir b.nir -o a.nir", "this run reads"),
        ("nir-reduce trace.nir --step 2 -o trace.nir", "this run reads"),
        ("nir-verify a.nir b.nir --report two.nir", "is not a .jsonl file"),
        ("nir-opt two.nir --shader 2 -o two.nir", "holds other shaders"),
        ("nir-reduce two.nir --test true -o two.nir", "holds other shaders"),
        ("nir-opt a.nir -o new --report soft --force", "both be written"),
        ("nir-opt a.nir -o log --html-report hard", "both be written"),
        ("nir-opt a.nir --report log >>log", "both go to log"),
        ("nir-opt a.nir dumps/a.nir --output-dir new", "both be written"),
        ("nir-opt a.nir --output-dir new/deep --report new", "needs as a folder"),
        ("nir-opt dumps --output-dir dumps/old --force", "another input"),
        ("nir-opt a.nir >>a.nir", "this run reads"),
        ("nir-opt <a.nir >>a.nir", "this run reads"),
        ("nir-diff a.nir two.nir >>two.nir", "this run reads"),
        ("nir-opt a.nir --list-shaders >>a.nir", "this run reads"),
        ("nir-run a.nir --input log >>log", "this run reads"),
        ("nir-report log >>log", "this run reads"),
        ("nir-opt a.nir -o - --report /dev/stdout", "both be written"),
        ("nir-opt a.nir --output-dir -", "--output-dir takes"),
        ("nir-opt a.nir -o log/", "names a folder"),
        ("nir-opt a.nir --output-dir log", "needs a folder"),
    ],
)
def test_a_loss_is_refused_before_anything_is_written(folder, line, reason):
    before = contents(folder)
    done = shell(line, folder)
    assert reason in done.stderr
    assert done.returncode == (1 if reason in ("names a folder", "needs a folder") else 2)
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("line", "added"),
    [
        ("nir-opt a.nir -o /dev/stdout >>log", "impl main"),
        ("nir-opt a.nir -o new --report /dev/fd/3 3>>log", '"status": "ok"'),
        ("nir-opt a.nir -o new --html-report /dev/stderr 2>>log", "<script"),
        ("nir-gen c-tables -o - >>log", "fadd"),
        pytest.param(
            "exec >>log; nir-opt a.nir -o /proc/$$/fd/1 && true",
            "impl main",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs /proc"),
        ),
    ],
)
def test_an_open_file_is_appended_to(folder, line, added):
    assert shell(line, folder).returncode == 0
    assert (folder / "log").read_text().startswith("earlier\n")
    assert added in (folder / "log").read_text()
    assert not (folder / "-").exists()


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("nir-opt a.nir --shader 1 --passes=inline -o a.nir", "a.nir"),
        ("nir-opt dumps --passes=inline --output-dir dumps", "dumps/old/a.nir"),
        ("nir-opt b.nir --report a.nir --force", "a.nir"),
    ],
)
def test_rewriting_in_place_and_forcing_work(folder, line, changed):
    assert shell(line, folder).returncode == 0
    assert (folder / changed).read_text() not in ("", SHADER)


@pytest.mark.parametrize(
    "line",
    [
        "nir-opt a.nir --emit=python -o out.py --report rows.jsonl --html-report page.html",
        "nir-opt game.log --output-dir new",
        "nir-gen c-tables -o tables.h",
    ],
)
def test_a_command_can_be_run_again(folder, line):
    assert shell(f"{line} && {line}", folder).returncode == 0


def test_a_module_beside_a_dump_of_its_name_gets_an_output_of_its_own(folder):
    (folder / "dumps/a.spv").write_bytes((ROOT / "examples/center.spv").read_bytes())
    assert shell("nir-opt dumps --output-dir new", folder).returncode == 0
    assert (folder / "new/a.nir").read_text() == SHADER
    assert "MESA_SHADER_COMPUTE" in (folder / "new/a.spv.nir").read_text()


def test_the_temporary_copy_of_a_private_file_is_private(tmp_path):
    path = tmp_path / "secret.nir"
    path.touch(0o640)
    with replacing(path):
        [partial] = set(tmp_path.iterdir()) - {path}
        assert partial.stat().st_mode & 0o077 == 0
    assert path.stat().st_mode & 0o777 == 0o640
