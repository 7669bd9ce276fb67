import re

import pytest
from commands import command
from generate import generate

import nirkit
from nirkit.core.text.compare import compare_shaders

TODAY = """shader: MESA_SHADER_COMPUTE
source_blake3: {0x1}
workgroup_size: 8, 1, 1
decl_function main () (entrypoint)
impl main {
    %id = @load_local_invocation_index
    %four = load_const (4)
    %offset = imul %id, %four
    @store_shared (%id, %offset) (base=0, wrmask=x, align_mul=4, align_offset=0)
}
"""
CLASSIC = """shader: MESA_SHADER_COMPUTE
source_sha1: {0x2}
workgroup-size: 8, 1, 1
decl_function main (0 params)

impl main {
\tblock block_0:
\t/* preds: */
\tvec1 32 ssa_9 = intrinsic load_local_invocation_index () ()
\tvec1 32 ssa_4 = load_const (0x00000004 = 0.000000)
\tvec1 32 ssa_2 = imul ssa_9, ssa_4
\tintrinsic store_shared (ssa_9, ssa_2) (base=0, wrmask=x /*1*/, align_mul=4, align_offset=0)
\t/* succs: block_1 */
\tblock block_1:
}
"""


def changed_lines(diff):
    return [" ".join(line.split()) for line in diff.splitlines() if re.match(r"[-+] ", line)]


def diff(tmp_path, *texts):
    paths = [tmp_path / f"{number}.nir" for number in range(len(texts))]
    for path, text in zip(paths, texts):
        path.write_text(text)
    return command("nir-diff", *paths)


def test_releases_differ_only_in_what_they_compute(tmp_path):
    same = diff(tmp_path, TODAY, CLASSIC)
    assert (same.returncode, same.stdout) == (0, "")
    other = diff(tmp_path, TODAY, CLASSIC.replace("imul", "ishl"))
    assert other.returncode == 1
    assert changed_lines(other.stdout) == [
        "- 32 %offset = imul %id, %four (0x4)",
        "+ 32 %offset = ishl %id, %four (0x4)",
    ]


def test_trouble_exits_with_2(tmp_path):
    assert diff(tmp_path, TODAY, TODAY.replace("imul", "imul ,")).returncode == 2
    assert "no pass trace" in diff(tmp_path, TODAY).stderr


def test_a_trace_shows_each_pass_of_each_shader(tmp_path):
    vertex = TODAY.replace("COMPUTE", "VERTEX")
    trace = f"nir_start\n{TODAY}nir_start\n{vertex}nir_opt_algebraic\n{TODAY.replace('imul', 'ishl')}"
    done = diff(tmp_path, trace)
    assert re.findall(r"(?m)^\+\+\+ .*\t(.*)", done.stdout) == ["nir_opt_algebraic"]
    assert len(changed_lines(done.stdout)) == 2


@pytest.mark.parametrize("seed", range(10))
def test_an_insertion_shows_as_itself_and_not_as_a_renumbering(seed):
    before, after = generate(seed), generate(seed)
    first = next(after.entrypoint.instructions("load_ssbo"))
    build = nirkit.Builder(after=first)
    build.intrinsic("use", build.alu("bit_count", first))
    lines = changed_lines(compare_shaders(nirkit.parse(str(before)), nirkit.parse(str(after)), ("a", "b")))
    assert [line[0] for line in lines] == ["+", "+"]


def test_folders_pair_by_name_and_a_faulty_file_stops_no_other(tmp_path):
    files = {"a/same": TODAY, "b/same": CLASSIC, "a/sub/other": TODAY, "b/sub/other": TODAY.replace("imul", "ishl")}
    for name, text in (files | {"b/new": TODAY}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"{name}.nir").write_text(text)
    expected = "Only at b/new.nir: a file with no counterpart\na/sub/other.nir:1 and b/sub/other.nir:1 differ\n"
    done = command("nir-diff", "-q", "a", "b", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, expected)
    assert command("nir-diff", "a/same.nir", "b", cwd=tmp_path).returncode == 0
    (tmp_path / "a/same.nir").write_text(TODAY.replace("imul", "imul ,"))
    done = command("nir-diff", "-q", "a", "b", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, expected)
