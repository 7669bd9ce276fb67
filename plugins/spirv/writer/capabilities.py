"""The capabilities and extensions that a module's instructions need, mostly as the grammar tells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.vocabulary import words
from nirkit.plugins.spirv.writer.assembly import (
    ADDRESS,
    ARITHMETIC,
    Assembly,
    Op,
    Shape,
    Words,
    used_by,
    with_implied,
    word,
)

Feature = grammar.Opcode | grammar.Enumerant

# What 8 and 16 bits need in memory that the outside sees. Buffers differ by their decoration, and not only by class.
_STORAGE = {
    "StorageBuffer": ("StorageBuffer8BitAccess", "StorageBuffer16BitAccess"),
    "PhysicalStorageBuffer": ("StorageBuffer8BitAccess", "StorageBuffer16BitAccess"),
    "BufferBlock": ("UniformAndStorageBuffer8BitAccess", "StorageBuffer16BitAccess"),
    "Uniform": ("UniformAndStorageBuffer8BitAccess", "UniformAndStorageBuffer16BitAccess"),
    "PushConstant": ("StoragePushConstant8", "StoragePushConstant16"),
    "Input": ("Int8", "StorageInputOutput16"),
    "Output": ("Int8", "StorageInputOutput16"),
}
_MOVES_ONLY = words("OpLoad OpFConvert OpSConvert OpUConvert")  # which storage alone allows
# A block may declare these without a capability. Whoever reaches one adds it.
_FREE_TO_DECLARE = words("ClipDistance CullDistance")
# The grammar does not say that these extensions need a version.
_OLDEST_VERSIONS = {
    "SPV_KHR_vulkan_memory_model": "1.3",
    "SPV_KHR_ray_tracing": "1.4",
    "SPV_QCOM_image_processing": "1.4",
    "SPV_EXT_mesh_shader": "1.4",
    "SPV_KHR_workgroup_memory_explicit_layout": "1.4",
}


def shapes_in(type: Op) -> set[Shape]:
    found, pending, seen = set(), [type], {type}
    while pending:
        part = pending.pop()
        found.add(part.shape.scalar)
        if part.shape == ADDRESS:
            continue
        inner = {op for op in part.operands if isinstance(op, Op) and not op.type} - seen
        pending += inner
        seen |= inner
    return found


def _for_sizes(ops: Sequence[Op]) -> set[str]:
    """A narrow type that is only loaded, converted and stored needs no arithmetic, which some devices lack."""
    needs: set[str] = set()
    computed: set[Shape] = set()
    stored: set[Shape] = set()
    for op in ops:
        if op.name == "OpTypePointer":
            assert isinstance(op.operands[0], Words)
            storage = "BufferBlock" if op.part().innermost.has("BufferBlock") else op.operands[0].names[0]
            narrow = {shape for shape in shapes_in(op.part()) if shape.bits in (8, 16)}
            (stored if storage in _STORAGE else computed).update(narrow)
            # A pointer into a buffer says nothing that the pointer to the whole does not.
            if storage in _STORAGE and (storage != "Uniform" or op.part().innermost.has("Block")):
                needs |= {_STORAGE[storage][shape.bits // 16] for shape in narrow}
        elif op.type and op.name not in _MOVES_ONLY:
            operands = [operand.shape for operand in op.operands if isinstance(operand, Op)]
            computed |= {shape.scalar for shape in (op.shape, *operands)}
        elif op.name == "OpTypeCooperativeMatrixKHR":
            computed.add(op.part().shape)
    declared = {op.shape for op in ops if op.name in ("OpTypeInt", "OpTypeFloat")}
    kinds = {shape[:2] for shape in computed | (declared - stored)}
    return needs | {ARITHMETIC[kind] for kind in kinds if kind in ARITHMETIC}


def undeclared_by_input(assembly: Assembly, variable: Op) -> set[str]:
    """DXC and Slang leave out some capabilities that their own variables need, and that no validator asks for."""
    assert variable.type
    found = {name for op in used_by([variable.type]) for name in op.needs}
    built_ins = [given.operands[0] for given in variable.decorations if given.name == "BuiltIn"]
    found |= {name for name in _FREE_TO_DECLARE if word("BuiltIn", name) in built_ins}
    if "ShaderNonUniform" in assembly.capabilities:
        found |= {name for name in grammar.names("Capability").values() if name.endswith("NonUniformIndexing")}
    narrow = {shape for shape in shapes_in(variable.type.part()) if shape.bits in (8, 16)}
    if not any(map(assembly.lacks_arithmetic, narrow)):
        found |= {names[shape.bits // 16] for names in _STORAGE.values() for shape in narrow} - {"Int8"}
    return found


def _features(ops: Sequence[Op]) -> Iterator[Feature]:
    yield from map(grammar.opcode, {op.name for op in ops})
    for given in {operand for op in ops for operand in op.operands if isinstance(operand, Words)}:
        yield from (enumerant for enumerant in given.enumerants if enumerant.name not in _FREE_TO_DECLARE)


def _least_exotic(names: Sequence[str]) -> str:
    """Of capabilities or extensions that would each do."""

    def rank(name: str) -> int:
        marks = ("KHR", "EXT", "AMD", "NV", "INTEL", "Kernel")
        return max((position for position, mark in enumerate(marks, 1) if mark in name), default=0)

    return min(names, key=rank)


def requirements(assembly: Assembly, ops: Sequence[Op]) -> tuple[list[str], list[str]]:
    """The input's capabilities stay, needed or not, and come first."""
    given = assembly.envelope
    features = sorted(_features(ops), key=lambda feature: (len(feature.capabilities), feature.name))
    needed = {"Shader", *assembly.needs, *_for_sizes(ops), *(name for op in ops for name in op.needs)}
    needed -= assembly.capabilities | assembly.excused
    for feature in features:
        if feature.capabilities and (assembly.capabilities | with_implied(needed)).isdisjoint(feature.capabilities):
            needed.add(_least_exotic(feature.capabilities))
    implied = {name for one in needed for name in with_implied([one]) - {one, "Shader"}}
    added = sorted(needed - implied)
    extensions = dict.fromkeys(given.extensions)
    # The input's own capabilities have what they need, unless the version has been lowered.
    declared = [*given.capabilities, *added] if assembly.version < given.version else added
    for feature in (*(grammar.enumerant("Capability", name) for name in declared), *features):
        if feature.version and feature.version <= assembly.version:
            continue
        if feature.extensions and extensions.keys().isdisjoint(feature.extensions):
            extension = _least_exotic(feature.extensions)
            extensions[extension] = None
        elif feature.version and not feature.extensions and not _is_in_extension(feature, extensions):
            assembly.require(feature.version, feature.name)
    for extension in extensions:
        assembly.require(_OLDEST_VERSIONS.get(extension, "1.0"), extension)
    return list(dict.fromkeys([*given.capabilities, *added])), list(extensions)


def _is_in_extension(feature: Feature, extensions: Iterable[str]) -> bool:
    """The grammar names the extension of some instructions only at their capability."""
    allowing = [grammar.enumerant("Capability", name) for name in feature.capabilities]
    return any(not set(extensions).isdisjoint(capability.extensions) for capability in allowing)
