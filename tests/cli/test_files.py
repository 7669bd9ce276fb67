"""Files as people keep them: compressed, in another encoding, or not text at all."""

import pytest
from commands import ROOT, command
from xopen import xopen

import nirkit

SHADER = str(nirkit.parse((ROOT / "examples/early-return.nir").read_text()))
SUFFIXES = [".gz", ".xz", ".zst"]


def pack(path, content):
    with xopen(path, "wb", threads=0) as stream:
        stream.write(content)
    return path


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_compressed_file_reads_as_the_plain_one(suffix, tmp_path):
    module = ROOT / "examples/center.spv"
    (tmp_path / "in").mkdir()
    pack(tmp_path / f"in/a.nir{suffix}", SHADER.encode())
    pack(tmp_path / f"in/b.spv{suffix}", module.read_bytes())
    assert command("nir-opt", tmp_path / "in", "--output-dir", tmp_path / "out", "-j2").returncode == 0
    assert (tmp_path / "out/a.nir").read_text() == SHADER
    assert (tmp_path / "out/b.nir").read_text() == command("nir-opt", module).stdout


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:20] + bytes(40) + data[60:]])
def test_a_damaged_one_is_a_fault_that_names_it(suffix, damage, tmp_path):
    path = pack(tmp_path / f"a.log{suffix}", SHADER.encode() * 3)
    path.write_bytes(damage(path.read_bytes()))
    done = command("nir-opt", path)
    assert done.returncode == 1
    assert f"{path}: error: this compressed file is damaged" in done.stderr


@pytest.mark.parametrize("name", ["nir-opt", "nir-verify", "nir-diff"])
def test_every_command_says_that_utf16_must_be_converted(name, tmp_path):
    (tmp_path / "a.log").write_text(f"nir_opt_dce\n{SHADER}" * 2, encoding="utf-16")
    done = command(name, tmp_path / "a.log")
    assert done.returncode
    assert "UTF-16 must be converted" in done.stderr


def test_a_line_without_end_meets_a_limit():
    done = command("nir-opt", "/dev/zero")
    assert done.returncode == 1
    assert "/dev/zero:1:1: error: this line has more than 50,000,000 characters; --max-columns" in done.stderr


def test_a_line_may_be_as_long_as_the_limit(tmp_path):
    (tmp_path / "a.nir").write_text(SHADER)
    longest = max(map(len, SHADER.splitlines()))
    assert command("nir-opt", tmp_path / "a.nir", f"--max-columns={longest}").stdout == SHADER
    assert command("nir-opt", tmp_path / "a.nir", f"--max-columns={longest - 1}").returncode == 1
