import pytest

from nirkit import Member, alignment_of, size_of, slot_count, struct_type, type_named, with_layout

MEMBERS = {"a": "float", "b": "vec3", "c": "float[2]", "d": "mat2", "e": "double"}
MIXED = struct_type("Mixed", [Member(name, type_named(type)) for name, type in MEMBERS.items()])


@pytest.mark.parametrize(
    ("layout", "offsets", "size", "alignment"),
    [
        ("std140", [0, 16, 32, 64, 96], 112, 16),
        ("std430", [0, 16, 28, 40, 56], 64, 16),
        ("scalar", [0, 4, 16, 24, 40], 48, 8),
    ],
)
def test_the_three_layouts(layout, offsets, size, alignment):
    assert [member.offset for member in with_layout(MIXED, layout).members] == offsets
    assert (size_of(MIXED, layout), alignment_of(MIXED, layout)) == (size, alignment)


def test_slots():
    assert [slot_count(type_named(name)) for name in ("vec2", "dvec3", "mat3x2", "dmat4[2]")] == [1, 2, 3, 16]
    assert slot_count(MIXED) == 7


def test_unknown_members_are_named():
    with pytest.raises(ValueError, match="'Light' is a struct whose members are not known"):
        size_of(type_named("Light[2]"))
