"""The capabilities and extensions that a module's instructions need, mostly as the grammar tells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.vocabulary import words
from nirkit.plugins.spirv.writer.assembly import Assembly, Op, Shape, Words

Feature = grammar.Opcode | grammar.Enumerant

_ARITHMETIC = {("float", 16): "Float16", ("float", 64): "Float64"} | {
    (kind, bits): f"Int{bits}" for kind in ("int", "uint") for bits in (8, 16, 64)
}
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


def _shapes_in(type: Op) -> set[Shape]:
    found, pending, seen = set(), [type], {type}
    while pending:
        part = pending.pop()
        found.add(part.shape.scalar)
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
            narrow = {shape for shape in _shapes_in(op.part()) if shape.bits in (8, 16)}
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
    return needs | {_ARITHMETIC[kind] for kind in kinds if kind in _ARITHMETIC}


def _features(ops: Sequence[Op]) -> Iterator[Feature]:
    yield from map(grammar.opcode, {op.name for op in ops})
    for given in {operand for op in ops for operand in op.operands if isinstance(operand, Words)}:
        yield from (enumerant for enumerant in given.enumerants if enumerant.name not in _FREE_TO_DECLARE)


def _implied(capabilities: Iterable[str]) -> set[str]:
    direct = {name for given in capabilities for name in grammar.enumerant("Capability", given).capabilities}
    return direct | _implied(direct) if direct else direct


def _least_exotic(names: Sequence[str]) -> str:
    """Of capabilities or extensions that would each do."""

    def rank(name: str) -> int:
        marks = ("KHR", "EXT", "AMD", "NV", "INTEL", "Kernel")
        return max((position for position, mark in enumerate(marks, 1) if mark in name), default=0)

    return min(names, key=rank)


def requirements(assembly: Assembly, ops: Sequence[Op]) -> tuple[list[str], list[str]]:
    features = sorted(_features(ops), key=lambda feature: (len(feature.capabilities), feature.name))
    capabilities = {"Shader", *assembly.needs, *_for_sizes(ops), *(name for op in ops for name in op.needs)}
    for feature in features:
        if feature.capabilities and (capabilities | _implied(capabilities)).isdisjoint(feature.capabilities):
            capabilities.add(_least_exotic(feature.capabilities))
    declared = sorted({"Shader"} | (capabilities - _implied(capabilities)))
    extensions: set[str] = set()
    for feature in (*(grammar.enumerant("Capability", name) for name in declared), *features):
        if feature.version and feature.version <= assembly.version:
            continue
        if feature.extensions and extensions.isdisjoint(feature.extensions):
            extension = _least_exotic(feature.extensions)
            assembly.require(_OLDEST_VERSIONS.get(extension, "1.0"), feature.name)
            extensions.add(extension)
        elif feature.version and not feature.extensions and feature.name != "OpDemoteToHelperInvocation":
            assembly.require(feature.version, feature.name)
    return declared, sorted(extensions)
