import pytest

from nirkit.core.ops import indices
from nirkit.core.ops.alu import FLOAT32, UINT
from nirkit.core.ops.intrinsic import (
    ANY,
    ANY_MEMORY,
    NO_MEMORY,
    VARIABLE,
    Intrinsic,
    Result,
    Source,
    unknown_intrinsic,
)
from nirkit.core.ops.opcodes.small_floats import SMALL_FLOATS
from nirkit.core.ops.operations import Operations, portable_operations
from nirkit.plugins.vendor import nirkit_operations
from nirkit.plugins.vendor.table import read_table

OPCODES = tuple(portable_operations().alu)
INTRINSICS = tuple(portable_operations().intrinsics)
OPERATIONS = nirkit_operations()
ALL = Operations((*OPCODES, *INTRINSICS, *OPERATIONS))


def test_the_tables_are_as_large_as_those_of_mesa_26_2():
    assert sum(not op.retired for op in ALL.alu) == 446
    assert sum(not op.retired for op in ALL.intrinsics if op.name != "load_spec_constant") == 930


def test_every_description_is_one_sentence_on_one_line():
    declared = (*ALL.alu, *ALL.intrinsics, *indices.INDICES)
    assert [it.name for it in declared if not it.doc.endswith(".") or "\n" in it.doc or "{" in it.doc] == []


def test_only_small_floats_and_derivatives_lack_semantics():
    assert [op.name for op in OPCODES if not (op.fold or op.convergent or op in SMALL_FLOATS)] == []


def test_the_first_two_inputs_of_a_commutative_opcode_are_alike():
    assert [op.name for op in ALL.alu if op.commutative and op.inputs[0] != op.inputs[1]] == []


def test_intrinsics_are_consistent():
    for op in ALL.intrinsics:
        assert len({source.name for source in op.sources}) == len(op.sources), op.name
        assert all(indices.INDICES[index.name] is index for index in op.indices), op.name
        assert len(op.sources) not in op.older_source_counts, op.name
        assert not (op.can_eliminate and op.writes), op.name
        assert not (op.system_value and (op.sources or not op.can_eliminate)), op.name
        for position in (item for item in op.reads | op.writes if isinstance(item, int)):
            assert op.sources[position].name in {"deref", "dst", "src", "query", "a", "b", "c"}, op.name


@pytest.mark.parametrize(
    ("name", "reads", "writes"),
    [
        ("copy_deref", {1}, {0}),
        ("deref_atomic", {0}, {0}),
        ("store_ssbo", set(), {"ssbo"}),
        ("image_deref_load", {"image"}, set()),
        ("load_reg", {"register"}, set()),
        ("barrier", {"*"}, {"*"}),
        ("load_buffer_amd", {"*"}, set()),
    ],
)
def test_memory_effects(name, reads, writes):
    assert (ALL.intrinsics[name].reads, ALL.intrinsics[name].writes) == (reads, writes)


def test_undeclared_effects_are_the_worst_that_the_flags_allow():
    unknown = unknown_intrinsic("mystery")
    constant = Intrinsic("constant_acme", (), Result(), "A constant.", can_eliminate=True, can_reorder=True)
    assert (unknown.reads, unknown.writes, unknown.convergent) == (ANY_MEMORY, ANY_MEMORY, True)
    assert (constant.reads, constant.writes) == (NO_MEMORY, NO_MEMORY)


def test_vendor_rows():
    opcode, intrinsic = read_table(
        "# a comment\n"
        "mix_amd | uint uint float32x3 | uint | commutative\n"
        "@swap_lanes_nv | n offset:any | 2 bits=16/32 like=0 | base | eliminate quad older_sources=1\n"
    )
    assert (opcode.inputs, opcode.output, opcode.commutative) == ((UINT, UINT, FLOAT32.vec(3)), UINT, True)
    assert intrinsic.doc == "Specific to NVIDIA GPUs: swap lanes."
    assert intrinsic.sources == (Source("src0", VARIABLE), Source("offset", ANY, "int", "offset"))
    assert (intrinsic.result, intrinsic.indices) == (Result(2, (16, 32), 0), (indices.BASE,))
    assert (intrinsic.can_eliminate, intrinsic.can_reorder, intrinsic.uses_quad) == (True, False, True)
    assert intrinsic.older_source_counts == (1,)


def test_a_vendor_row_gives_roles_and_effects():
    (store,) = read_table("@store_far_nv | value=n address=1 | | | writes=global")
    assert (store.position_of("value"), store.position_of("address")) == (0, 1)
    assert (store.reads, store.writes) == (frozenset(), {"global"})
