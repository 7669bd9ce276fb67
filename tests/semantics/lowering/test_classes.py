"""Whatever a dump can say of an instruction, a variable or a shader is a meaning, a promise, or harmless."""

from dataclasses import fields

import pytest
from commands import ROOT

import nirkit
from nirkit.core.values.alu_flags import AluFlag
from nirkit.core.values.words import Access, VariableFlag
from nirkit.semantics.lowering import classes


def indices():
    return {index.name for op in nirkit.parse("%a = undefined").operations.intrinsics for index in op.indices}


def header_fields():
    """Mesa's header has no declaration, so these are the fields of every dump and module in the project."""
    paths = [path for folder in ("examples", "tests") for path in (ROOT / folder).rglob("*") if path.is_file()]
    texts = [path.read_text() for path in paths if path.suffix == ".log"]
    shaders = [shader for text in texts for shader in nirkit.parse_all(text)]
    shaders += [nirkit.parse(path.read_bytes()) for path in (ROOT / "examples").glob("*.spv")]
    return {name for shader in shaders for name in shader.fields}


@pytest.mark.parametrize(
    ("table", "declared"),
    [
        ("INDICES", indices),
        ("QUALIFIERS", lambda: set(Access)),
        ("ALU_FLAGS", lambda: set(AluFlag)),
        ("IO_FLAGS", lambda: set(nirkit.IoFlag)),
        ("VARIABLE_FLAGS", lambda: set(VariableFlag)),
        ("TEXTURE_SETTINGS", lambda: {field.name for field in fields(nirkit.TexSettings)}),
        ("HEADER", header_fields),
    ],
)
def test_each_is_classified(table, declared):
    names = declared()
    assert len(names) > 5
    assert not names - getattr(classes, table).keys()


@pytest.mark.parametrize("name", sorted(classes.HEADER.keys() - {"workgroup_size", "local_size", "name", "label"}))
def test_only_a_harmless_field_may_shrink(name):
    before, after = (f"shader: MESA_SHADER_COMPUTE\n{name}: {n}\n%a = load_const (1)\n@use (%a)" for n in (8, 4))
    assert (nirkit.compare(before, after, runs=1).status == "proved") == (classes.HEADER[name] == "harmless")
