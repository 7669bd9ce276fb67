"""Whatever a dump can say of an instruction, a variable or a shader is a meaning, a promise, or harmless."""

from dataclasses import fields

import pytest
from commands import ROOT

import nirkit
from nirkit.core.values.alu_flags import AluFlag
from nirkit.core.values.words import Access, VariableFlag
from nirkit.plugins.backends.c_builder import header
from nirkit.semantics.lowering import classes


def indices():
    return {index.name for op in nirkit.parse("%a = undefined").operations.intrinsics for index in op.indices}


def header_fields():
    """Those that the C backend knows as members of Mesa's structs, and those that a module gets."""
    members = set().union(header._COMMON, header._BITSETS, *header._BY_STAGE.values())
    return members | nirkit.parse((ROOT / "examples/center.spv").read_bytes()).fields.keys()


@pytest.mark.parametrize(
    ("table", "declared"),
    [
        ("INDICES", indices),
        ("QUALIFIERS", lambda: set(Access)),
        ("ALU_FLAGS", lambda: set(AluFlag)),
        ("IO_FLAGS", lambda: set(nirkit.IoFlag)),
        ("VARIABLE_FLAGS", lambda: set(VariableFlag)),
        ("TEXTURE_SETTINGS", lambda: {field.name for field in fields(nirkit.TexSettings) if field.init}),
        ("HEADER", header_fields),
    ],
)
def test_each_is_classified(table, declared):
    names = declared()
    assert len(names) > 5
    assert not names - getattr(classes, table).keys()


def test_only_a_harmless_field_may_shrink():
    def is_proved(name):
        before, after = (f"shader: MESA_SHADER_COMPUTE\n{name}: {n}\n%a = load_const (1)\n@use (%a)" for n in (8, 4))
        return nirkit.compare(before, after, runs=1).status == "proved"

    harmless = {name for name, kind in classes.HEADER.items() if kind == "harmless"}
    # The first two count once they meet, and the last changes what accesses mean.
    followed = {"min_subgroup_size", "max_subgroup_size", "first_ubo_is_default_ubo"}
    assert set(filter(is_proved, classes.HEADER)) - followed == harmless
