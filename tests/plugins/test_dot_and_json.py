import html
import json
import re

import awkward
from commands import ROOT, command

import nirkit
from nirkit.plugins.backends import emit_dot, emit_json

DIAMOND = """
    %c = load_const (true)
    64 %big = load_const (0xffffffffffffffff)
    if %c {
        block left:
        64x2 %a = ineg %big.xx
    } else {
        block right:
        64x2 %b = undefined
    }
    %merged = phi left: %a, right: %b"""


def edges(text, dashed):
    found = re.findall(r"f0_b(\d) -> f0_b(\d)(.*)", text)
    return {source + target for source, target, style in found if ("dashed" in style) == dashed}


def test_dot_has_the_edges_and_on_request_the_dominator_tree():
    shader = nirkit.parse(DIAMOND)
    assert edges(emit_dot.run(shader), dashed=True) == set()
    text = emit_dot.run(shader, dominators=True, instructions=False)
    assert edges(text, dashed=False) == {"01", "02", "13", "23", "34"}
    assert edges(text, dashed=True) == {"01", "02", "03", "34"}
    assert "ineg" not in text


def test_names_stay_text_in_dot():
    text = emit_dot.run(awkward.with_awkward_names())
    quoted = re.compile(r'"((?:[^"\\]|\\.)*)"')
    labels = [html.unescape(re.sub(r"\\(.)", r"\1", label)) for label in quoted.findall(text)]
    assert set(awkward.NAMES) <= set(labels)
    assert re.fullmatch(r"[\w\s{}\[\]=,;>-]*", quoted.sub("", text), re.ASCII)


def test_json_refers_to_values_and_blocks_by_their_printed_numbers():
    document = json.loads(emit_json.run(nirkit.parse(DIAMOND)))
    assert (document["format"], document["version"]) == ("nirkit-ir", 1)
    entry, branch, merge = document["functions"][0]["body"]
    assert entry["instructions"][1]["values"] == ["0xffffffffffffffff"]
    assert branch["then"][0]["instructions"][0]["sources"] == [{"value": 1, "swizzle": [0, 0]}]
    assert (branch["condition"], merge["predecessors"]) == (0, [1, 2])
    assert merge["instructions"][0]["result"] == {"id": 4, "bits": 64, "components": 2}
    assert merge["instructions"][0]["sources"] == [{"value": 2, "predecessor": 1}, {"value": 3, "predecessor": 2}]


def test_names_stay_text_in_json():
    document = json.loads(emit_json.run(awkward.with_awkward_names()))
    assert tuple(variable["name"] for variable in document["variables"]) == awkward.NAMES


def _indices(instr):
    return instr.typed_indices.spellings() if isinstance(instr, nirkit.IntrinsicCall) else ()


def test_the_docs_name_every_json_key():
    keys = set()
    json.loads(emit_json.run(awkward.everything()), object_hook=lambda found: keys.update(found))
    keys -= {key for f in awkward.everything().functions for i in f.instructions() for key in _indices(i)}
    assert keys <= set(re.findall(r"`(\w+)`", (ROOT / "docs/backends.md").read_text()))


def test_a_template_is_compiled_once(tmp_path):
    def compiled():
        command("nir-opt", "--emit=dot", stdin=DIAMOND, env={"XDG_CACHE_HOME": str(tmp_path)}, check=True)
        return [(file, file.stat().st_mtime_ns) for file in tmp_path.glob("nirkit/templates/*.py")]

    first = compiled()
    assert len(first) == 1
    assert compiled() == first


def test_json_carries_the_layouts_that_are_known():
    document = json.loads(command("nir-opt", ROOT / "tests/support/layouts.nir", "--emit=json").stdout)
    reach = document["layouts"]["Light"]["members"][1]
    assert (reach["offset"], reach["strides"], reach["access"]) == (16, [48, 16], ["readonly"])
    assert document["layouts"]["Out"]["members"][0]["location"] == "VARYING_SLOT_VAR3.y"
    scene, out = document["variables"]
    assert (scene["descriptor_set"], out["feedback"]["stride"]) == (1, 16)
