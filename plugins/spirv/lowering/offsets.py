"""From accesses by byte offset to derefs. SPIR-V sees such memory as an array of scalars, here called a view."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nirkit import (
    Access,
    Builder,
    Deref,
    Instr,
    IntrinsicCall,
    Location,
    Member,
    Mode,
    Shader,
    Type,
    Variable,
    array_type,
    size_of,
    struct_type,
    vector_type,
)  # fmt: skip
from nirkit.plugins.spirv.writer.assembly import Unwritable
from nirkit.plugins.spirv.writer.emitter import traced
from nirkit.plugins.spirv.writer.pointers import whole

_LARGEST_UNIFORM_BUFFER = 65536
_MODES = {
    "ssbo": Mode.SSBO, "ubo": Mode.UBO, "push_constant": Mode.PUSH_CONST, "shared": Mode.SHARED,
    "scratch": Mode.SHADER_TEMP, "global": Mode.GLOBAL, "global_constant": Mode.GLOBAL,
}  # fmt: skip
_ACCESSES = {
    pattern.format(stem): mode
    for stem, mode in _MODES.items()
    for pattern in ("load_{}", "store_{}", "{}_atomic", "{}_atomic_swap")
} | {"get_ssbo_size": Mode.SSBO}
_KEPT_ACCESS = frozenset({Access.COHERENT, Access.VOLATILE, Access.NON_UNIFORM, Access.NON_TEMPORAL, Access.ATOMIC})


class _View(NamedTuple):
    bits: int  # of an element
    element: Callable[[Instr], Deref]  # the one that holds the byte at an offset


class _Binding(NamedTuple):
    mode: Mode
    set: int
    number: int


def is_by_offset(call: IntrinsicCall) -> bool:
    return call.opcode in _ACCESSES


def _block(name: str, member: Type, access: frozenset[Access] = frozenset()) -> Type:
    return struct_type(name, [Member("data", member, 0, access)], is_block=True)


def _scalar(call: IntrinsicCall) -> Type:
    """The element type that a buffer needs for this access."""
    is_float = str(call.index("atomic_op") or "").startswith("f")
    return vector_type("float" if is_float else "uint", 32 if call.opcode == "get_ssbo_size" else call.moved.bits)


class Views:
    def __init__(self, shader: Shader) -> None:
        self._shader = shader
        self._declared = list(shader.variables)
        self._buffers: dict[tuple[_Binding, Type], Variable] = {}
        self._others: dict[Mode, Variable] = {}
        self._descriptors: dict[Instr, None] = {}

    def replace(self, call: IntrinsicCall) -> None:
        b, mode = Builder(before=call), _ACCESSES[call.opcode]
        if len(call.sources) != len(call.op.sources) or (call.moved.bits == 1):
            raise Unwritable("it has the sources of an older release, or moves a boolean")
        if call.opcode == "get_ssbo_size":
            words = b.deref_struct(self._buffer(b, call, mode), "data")
            length = b.intrinsic("deref_buffer_array_length", words, access=call.access & _KEPT_ACCESS)
            call.replace_with(b.ishl(length, 2))
            return
        view, start = self._view(b, call, mode), call.source_for("offset") or call.source("address")
        offset: Instr = b.ishl(start, call.number("offset_shift")) if call.number("offset_shift") else start.value
        size, access = call.moved.bits // 8, call.access & _KEPT_ACCESS

        def at(component: int) -> Instr:
            distance = call.number("base") + component * size
            return b.iadd(offset, distance) if distance else offset

        if "atomic" in call.opcode:
            if view.bits != call.bits:
                raise Unwritable("SPIR-V cannot have atomics of two sizes in this memory")
            values = [use for use in (call.source_for("expected"), call.source_for("value")) if use]
            name = "deref_atomic_swap" if len(values) == 2 else "deref_atomic"
            indices = {"atomic_op": call.index("atomic_op"), "access": access}
            call.replace_with(b.intrinsic(name, view.element(at(0)), *values, bits=call.bits, **indices))
        elif call.components:
            call.replace_with(b.vec(*(_load(b, view, at(n), call.bits, access) for n in range(call.components))))
        else:
            for n in range(call.moved.components):
                if call.write_mask >> n & 1:
                    _store(b, view, at(n), b.value(call.moved.swizzled([n])), access)
            call.remove()

    def finish(self) -> None:
        """The offset that a descriptor starts from is 0, and variables at one binding may overlap."""
        for descriptor in self._descriptors:
            uses = [use for use in descriptor.uses if not isinstance(use.user, Deref)]
            b = Builder(after=descriptor)
            last = descriptor.components - 1
            zeroed = b.vec(descriptor.swizzled(range(last)), b.const(0))
            for use in uses:
                use.set(zeroed)
        counts = Counter(binding for binding, _ in self._buffers)
        for (binding, _), view in self._buffers.items():
            laid_out = [other for other in self._at(binding) if other.type.innermost.members is not None]
            if counts[binding] + len(laid_out) > 1:
                for variable in (view, *laid_out):
                    variable.access -= {Access.RESTRICT}

    def _view(self, b: Builder, call: IntrinsicCall, mode: Mode) -> _View:
        if mode == Mode.GLOBAL:
            if call.source("address").value.bits != 64:
                raise Unwritable("a device address has 64 bits")
            qualifiers = call.access & {Access.COHERENT}
            type = _block(f"At_{'coherent_' if qualifiers else ''}{_scalar(call)}", _scalar(call), qualifiers)
            return _View(call.moved.bits, lambda address: b.deref_struct(b.deref_cast(address, mode, type), "data"))
        if mode in (Mode.SSBO, Mode.UBO):
            array = b.deref_struct(self._buffer(b, call, mode), "data")
        else:
            array = b.deref_var(self._other(call, mode))
            array = b.deref_struct(array, "data") if mode == Mode.PUSH_CONST else array
        bits = array.type.innermost.bits

        def element(offset: Instr) -> Deref:
            if mode == Mode.UBO:  # whose arrays have a stride of 16
                return b.deref_array(b.deref_array(array, b.ushr(offset, 4)), b.iand(b.ushr(offset, 2), 3))
            return b.deref_array(array, b.ushr(offset, (bits // 8).bit_length() - 1) if bits > 8 else offset)

        return _View(bits, element)

    # Buffers

    def _at(self, binding: _Binding) -> list[Variable]:
        same = [v for v in self._declared if (v.mode, v.binding) == (binding.mode, binding.number)]
        return [variable for variable in same if variable.descriptor_set in (None, binding.set)]

    def _binding(self, b: Builder, resource: Instr, mode: Mode) -> tuple[_Binding, Instr]:
        """And which of an array of buffers it is. A plain number is a binding of set 0, as for `nir-run`."""
        source = traced(resource, 0)[0]
        if source.constant and resource.components == 1:
            return _Binding(mode, 0, source.constant[traced(resource, 0)[1]]), b.const(0)
        if source.opcode == "load_vulkan_descriptor":
            if source.shape not in ("32x2", "32x3"):
                raise Unwritable(f"what the driver keeps in a {source.shape} descriptor is not known")
            self._descriptors[source] = None
            source = whole(source.sources[0].value)
        steps = []
        while source.opcode == "vulkan_resource_reindex":
            steps.append(source.sources[1].value)
            source = whole(source.sources[0].value)
        if not isinstance(source, IntrinsicCall) or source.opcode != "vulkan_resource_index":
            raise Unwritable("its buffer cannot be traced to one set and binding")
        index = source.sources[0].value
        for step in steps:
            index = b.iadd(index, step)
        return _Binding(mode, source.number("desc_set"), source.number("binding")), index

    def _buffer(self, b: Builder, call: IntrinsicCall, mode: Mode) -> Deref:
        binding, index = self._binding(b, call.source("buffer").value, mode)
        if mode == Mode.UBO:
            type = _block("Uniforms", array_type(vector_type("uint", 32, 4), _LARGEST_UNIFORM_BUFFER // 16, stride=16))
        else:
            type = _block(f"Buffer_{_scalar(call)}", array_type(_scalar(call), 0, stride=_scalar(call).bits // 8))
        if (binding, type) not in self._buffers:
            self._buffers[binding, type] = self._shader.add_variable(self._new_buffer(binding, type))
        if index.constant != (0,) and self._buffers[binding, type].type.kind != "array":
            raise Unwritable(f"no array of buffers is declared at binding {binding.number}")
        step = partial(b.intrinsic, bits=32, components=3, desc_type=mode.upper())
        resource = step("vulkan_resource_index", index, desc_set=binding.set, binding=binding.number)
        return b.deref_cast(step("load_vulkan_descriptor", resource), mode, type)

    def _new_buffer(self, binding: _Binding, type: Type) -> Variable:
        if any(other[1:] == binding[1:] and other != binding for other, _ in self._buffers):
            raise Unwritable(f"a uniform and a storage buffer would both be at binding {binding.number}")
        declared = self._at(binding)
        if counts := [_count(variable.type) for variable in declared if variable.type.kind == "array"]:
            type = array_type(type, min(counts) and max(counts))
        place = Location(None, driver_location=0, binding=binding.number)
        name = f"buffer_{binding.set}_{binding.number}_{type.innermost}"
        made = Variable(name, type, binding.mode, location=place, descriptor_set=binding.set)
        # A dump does not tell the sets of its variables apart, so a promise must be made by all that may be meant.
        if declared:
            made.line, made.decorations = declared[0].line, declared[0].decorations  # it stands for those
            made.access = frozenset.intersection(*(variable.access for variable in declared)) - {Access.WRITEONLY}
        return made

    # Push constants, shared memory and scratch

    def _other(self, call: IntrinsicCall, mode: Mode) -> Variable:
        if mode not in self._others:
            calls = [c for f in self._shader.defined_functions() for c in f.instructions_of(IntrinsicCall)]
            if mode == Mode.PUSH_CONST and any(other.deref and other.deref.modes == (mode,) for other in calls):
                raise Unwritable("other push constants are reached through derefs, and Vulkan has one block")
            accesses = [other for other in calls if _ACCESSES.get(other.opcode) == mode]
            scalar = next((_scalar(other) for other in accesses if "atomic" in other.opcode), vector_type("uint", 32))
            step = scalar.bits // 8
            length = math.ceil(self._size(mode, accesses) / step)
            type = array_type(scalar, length, stride=step if mode == Mode.PUSH_CONST else None)
            if mode == Mode.PUSH_CONST:
                self._shader.remove_variables([variable for variable in self._declared if variable.mode == mode])
                type = _block("PushConstants", type)
            self._others[mode] = self._shader.add_variable(Variable(f"{mode}_memory", type, mode))
        return self._others[mode]

    def _size(self, mode: Mode, accesses: list[IntrinsicCall]) -> int:
        """In bytes."""
        if mode == Mode.PUSH_CONST:
            return max(self._push_constant_end(access) for access in accesses)
        key = "shared_size" if mode == Mode.SHARED else "scratch"
        size = self._shader.fields.get(key)
        if not isinstance(size, int) or not size:
            raise Unwritable(f"the header does not give the size of this memory, as `{key}: 64` would")
        return size

    def _push_constant_end(self, load: IntrinsicCall) -> int:
        if offset := load.source("offset").constant:
            return load.number("base") + offset[0] + load.bits * load.components // 8
        if 0 < load.number("range") < _LARGEST_UNIFORM_BUFFER:
            return load.number("base") + load.number("range")
        blocks = [v.type for v in self._declared if v.mode == Mode.PUSH_CONST and v.type.members is not None]
        if not blocks:
            raise Unwritable("neither its range nor the size of the push constants is known")
        return max(size_of(block, "scalar") for block in blocks)


def _count(type: Type) -> int:
    return type.length * _count(type.element) if type.kind == "array" and type.element else 1


def _shift_within(b: Builder, view: _View, offset: Instr) -> Instr:
    return b.ishl(b.iand(offset, view.bits // 8 - 1), 3)


def _load(b: Builder, view: _View, offset: Instr, bits: int, access: frozenset[Access]) -> Instr:
    if bits > view.bits:
        return b.pack_64_2x32(b.vec(*(_load(b, view, at, 32, access) for at in (offset, b.iadd(offset, 4)))))
    value = b.intrinsic("load_deref", view.element(offset), access=access)
    return value if bits == view.bits else b.resize(b.ushr(value, _shift_within(b, view, offset)), bits)


def _store(b: Builder, view: _View, offset: Instr, value: Instr, access: frozenset[Access]) -> None:
    if value.bits > view.bits:
        halves = b.unpack_64_2x32(value)
        for position, at in enumerate((offset, b.iadd(offset, 4))):
            _store(b, view, at, b.value(halves.swizzled([position])), access)
        return
    element = view.element(offset)
    if value.bits == view.bits:
        b.intrinsic("store_deref", element, value, access=access)
        return
    shift = _shift_within(b, view, offset)
    others = b.inot(b.ishl(b.const((1 << value.bits) - 1, bits=view.bits), shift))
    own = b.ishl(b.resize(value, view.bits), shift)
    if element.modes == (Mode.SHARED,):  # another invocation may write the rest of the word meanwhile
        b.intrinsic("deref_atomic", element, others, atomic_op="iand", bits=view.bits)
        b.intrinsic("deref_atomic", element, own, atomic_op="ior", bits=view.bits)
    else:
        b.store(element, b.ior(b.iand(b.load(element), others), own))
