"""The state of writing one function: what each value became, and the instructions so far."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

from nirkit import (
    Const,
    Deref,
    Function,
    Instr,
    IntrinsicCall,
    Mode,
    Ordering,
    Phi,
    Stage,
    Swizzled,
    Undef,
    Use,
    origin,
)
from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.vocabulary import words
from nirkit.plugins.spirv.writer.assembly import ADDRESS, Assembly, Decoration, Op, Operand, Shape, Unwritable
from nirkit.plugins.spirv.writer.float_flags import FloatFlags
from nirkit.plugins.spirv.writer.kinds import ANY, INTEGER, Kinds
from nirkit.plugins.spirv.writer.places import Destination
from nirkit.plugins.spirv.writer.types import Types
from nirkit.plugins.spirv.writer.variables import Variables

Scalar: TypeAlias = tuple[Instr, int]  # one component of a value
Source: TypeAlias = Instr | Use | Swizzled
# Called with the emitter and an instruction. It returns the result, if there is one.
Handler: TypeAlias = Callable[..., "Op | None"]
_READS = words("OpImageRead OpImageSparseRead OpCooperativeMatrixLoadKHR")
_PREDICATES = words("""
    OpGroupNonUniformElect OpGroupNonUniformAll OpGroupNonUniformAny OpGroupNonUniformAllEqual
    OpGroupNonUniformInverseBallot OpGroupNonUniformBallotBitExtract OpGroupNonUniformQuadAllKHR
    OpGroupNonUniformQuadAnyKHR OpIsHelperInvocationEXT OpImageSparseTexelsResident OpReportIntersectionKHR
    OpRayQueryProceedKHR""")


def _flushed_modes(main: Function) -> set[str]:
    """Mesa spells a coherent access of Vulkan's memory model as a barrier that orders nothing, which SPIR-V lacks."""
    modes: set[str] = set()
    for call in main.instructions_of(IntrinsicCall):
        orderings = call.index("memory_semantics") if call.opcode == "barrier" else frozenset()
        only_shows = Ordering.MAKE_VISIBLE in orderings and Ordering.ACQUIRE not in orderings
        only_flushes = Ordering.MAKE_AVAILABLE in orderings and Ordering.RELEASE not in orderings
        if only_shows or only_flushes:
            modes |= call.index("memory_modes")
    return modes


class Emitter:
    def __init__(self, assembly: Assembly, main: Function) -> None:
        self.assembly, self.function, self.shader = assembly, main, main.shader
        self.types = Types(assembly, self.shader)
        self.variables = Variables(assembly, self.types, main)
        self.kinds = Kinds(assembly, main)
        self.float_flags = FloatFlags(assembly, main)
        self.pointers = pointer_choices(main)
        self.coherent_modes = _flushed_modes(main)
        emits = (call for call in main.instructions_of(IntrinsicCall) if call.index("stream_id"))
        self.has_streams = self.shader.stage == Stage.GEOMETRY and any(emits)
        self.code: list[Op] = []
        self.block: Op | None = None  # the label of the open block; none after a terminator
        self.results: dict[Instr, Op | Unwritable] = {}  # a fault counts only once something needs the value
        self.split: dict[Instr, tuple[Op, Op]] = {}  # a sparse result, as its texel and its residency code
        self.execution_modes: list[tuple[str, tuple[Operand, ...]]] = []  # that the code needs
        self.float_decorations: Sequence[Decoration] = ()  # for the instruction at hand
        self.position = ""  # of the instruction at hand
        self.epoch = 0  # grows whenever memory may have changed
        self.stores: list[tuple[Destination, Op]] = []  # the latest, with nothing between that could see them
        self._available: dict[Hashable, Op] = {}

    # Instructions

    def emit(self, name: str, type: Op | Shape | None, *operands: Operand, is_pure: bool = False) -> Op:
        if name in _PREDICATES and isinstance(type, Shape) and type.bits > 1:  # a driver's wide boolean
            answer = self.emit(name, Shape("bool", 1), *operands, is_pure=is_pure)
            return self.select(answer, self.types.constant(type, (1 << type.bits) - 1), self.types.constant(type, 0))
        made = Op(name, self.types.numeric(type) if isinstance(type, Shape) else type, list(operands), is_pure=is_pure)
        made.position = self.position
        self.code.append(made)
        self.epoch += not is_pure
        if (not is_pure and name != "OpStore") or name in _READS:
            self.stores = []
        return made

    def pure(self, name: str, type: Op | Shape, *operands: Operand, decorations: Iterable[Decoration] = ()) -> Op:
        """An instruction whose result depends only on its operands, or an equal one that has always run already."""
        key = (name, type, operands, tuple(decorations))
        if key not in self._available:
            if operands and (constant := self.types.specialized(name, type, operands)):
                return constant
            made = self._available[key] = self.emit(name, type, *operands, is_pure=True)
            made.decorations += key[3]
            if name == "OpCompositeExtract" and isinstance(operands[1], int):
                made.part_of = made.values[0], operands[1]
        return self._available[key]

    def once(self, key: Hashable, make: Callable[[], Op]) -> Op:
        """The value that was made under this key, if it dominates the current block."""
        if key not in self._available:
            self._available[key] = make()
        return self._available[key]

    def glsl(self, name: str, type: Op | Shape, *operands: Op) -> Op:
        """An extended instruction."""
        library = "SPV_AMD_shader_trinary_minmax" if name.endswith("AMD") else "GLSL.std.450"
        choice = self.assembly.imported(library), grammar.opcode(name, library).number
        return self.pure("OpExtInst", type, *choice, *operands, decorations=self.float_decorations)

    def start(self, label: Op) -> None:
        self.code.append(label)
        self.block, self.stores = label, []
        self.epoch += 1

    def end(self, terminator: str, *operands: Operand) -> None:
        self.emit(terminator, None, *operands)
        self.block = None

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Values that are computed inside the `with` block are not reused after it."""
        count = len(self._available)
        yield
        while len(self._available) > count:
            self._available.popitem()

    # Values

    def shape(self, value: Instr, kind: str = ANY) -> Shape:
        """The type that suits a value's users best, among those of a kind."""
        best = self.kinds.of(value)
        if value.bits == 1:
            kind = best
        elif kind == INTEGER:
            kind = "int" if best == "int" else "uint"
        if value.bits == 64 and self.assembly.avoids_int64 and (kind or best) in ("int", "uint"):
            kind = ADDRESS.kind
        return Shape(kind or best, value.bits, value.components)

    def result_of(self, value: Instr) -> Op:
        result = self.results.get(value)
        if result is None:
            raise Unwritable("it reads a value that is defined only in code that cannot run")
        if isinstance(result, Unwritable):
            raise result
        return result

    def value(self, source: Source, kind: str = ANY) -> Op:
        source = source.swizzled(range(source.components)) if isinstance(source, Instr) else source
        value, channels = source.value, source.channels
        if value.bits == 1:
            kind = "bool"
        if isinstance(value, Const | Undef):
            shape = self.shape(value, kind)._replace(components=len(channels))
            if shape == ADDRESS:  # which has no constants
                number = value.constant[channels[0]] if value.constant else 0
                return self.pure("OpBitcast", shape, self.types.constant(Shape("uint", 32, 2), number, number >> 32))
            if isinstance(value, Undef):
                return self.types.undefined(self.types.numeric(shape))
            return self.types.constant(shape, *(value.values[channel] for channel in channels))
        if value.is_move and not isinstance(self.results.get(value), Op):  # too wide, or only part of it is numbers
            return self.gather([(value, channel) for channel in channels], kind)
        if value in self.pointers:
            raise Unwritable("it takes a pointer for a number, which only a device address can be")
        if value in self.split:
            return self._from_split(value, channels, kind)
        return self.cast(self.pick(self.result_of(value), channels), kind)

    def _from_split(self, value: Instr, channels: Sequence[int], kind: str) -> Op:
        texel, code = self.split[value]
        if max(channels) < texel.shape.components:
            return self.cast(self.pick(texel, channels), kind)
        if len(channels) == 1:
            return self.cast(code, kind)
        shape = self.shape(value, kind)._replace(components=len(channels))
        parts = [self._from_split(value, [channel], shape.kind) for channel in channels]
        return self.pure("OpCompositeConstruct", shape, *parts)

    def truth(self, source: Use) -> Op:
        """A condition. Some drivers keep booleans in wider integers."""
        value = self.value(source, INTEGER)
        if value.shape.bits == 1:
            return value
        return self.pure("OpINotEqual", Shape("bool", 1), value, self.types.constant(value.shape, 0))

    def cast(self, op: Op, kind: str) -> Op:
        if kind in (ANY, op.shape.kind) or (kind == INTEGER and op.shape.kind in ("int", "uint")):
            return op
        if op.shape == ADDRESS and kind != "float":
            return op
        if "bool" in (kind, op.shape.kind):
            raise Unwritable(f"a {op.shape.bits}-bit value stands where SPIR-V needs a {kind}")
        origin = op.operands[0] if op.name == "OpBitcast" else op
        if isinstance(origin, Op) and origin is not op and origin.shape[1:] == op.shape[1:]:
            return self.cast(origin, kind)
        shape = op.shape._replace(kind="uint" if kind == INTEGER else kind)
        if op.constant:
            return self.types.constant(shape, *op.constant)
        if op.is_constant and {op.shape.kind, shape.kind} == {"int", "uint"} and shape.bits >= 32:
            return self.pure("OpIAdd", shape, op, self.types.constant(shape, 0))  # so that it stays a constant
        return self.pure("OpBitcast", shape, op)

    def pick(self, op: Op, channels: Sequence[int]) -> Op:
        """Some components of a scalar or vector."""
        shape = op.shape._replace(components=len(channels))
        if list(channels) == list(range(op.shape.components)):
            return op
        if op.constant:
            return self.types.constant(shape, *(op.constant[channel] for channel in channels))
        if op.shape.components == 1:
            return self.pure("OpCompositeConstruct", shape, *[op] * len(channels))
        if len(channels) > 1:
            return self.pure("OpVectorShuffle", shape, op, op, *channels)
        if op.name in ("OpCompositeConstruct", "OpSpecConstantComposite") and len(op.operands) == op.shape.components:
            part = op.operands[channels[0]]
            assert isinstance(part, Op)
            return part
        return self.pure("OpCompositeExtract", shape, op, channels[0])

    def first(self, source: Instr | Use, count: int, kind: str) -> Op:
        """The first components. NIR pads coordinates and texels to four."""
        value = source if isinstance(source, Instr) else source.value
        if value.components < count:
            raise Unwritable(f"a source has {value.components} components, where {count} are needed")
        return self.gather([(value, channel) for channel in range(count)], kind)

    def gather(self, scalars: Sequence[Scalar], kind: str) -> Op:
        """A vector of these components of values, made in few instructions."""
        scalars = [traced(*scalar) for scalar in scalars]
        values = list(dict.fromkeys(value for value, _ in scalars))
        if len(values) == 1:
            return self.value(Swizzled(values[0], tuple([channel for _, channel in scalars])), kind)
        shape = self.shape(values[0], kind)._replace(components=len(scalars))
        numbers = [value.constant[at] if value.constant else 0 for value, at in scalars]
        computed = [value for value in values if not isinstance(value, Const | Undef)]
        if not computed:
            return self.types.constant(shape, *numbers)
        runs = [(value, tuple([at for _, at in run])) for value, run in groupby(scalars, key=itemgetter(0))]
        are_whole = all(channels == tuple(range(value.components)) for value, channels in runs if value in computed)
        if not are_whole and (mixed := self._from_two(scalars, computed, self.types.constant(shape, *numbers))):
            return mixed
        parts = [self.value(Swizzled(value, channels), shape.kind) for value, channels in runs]
        return self.pure("OpCompositeConstruct", shape, *parts)

    def _from_two(self, scalars: Sequence[Scalar], computed: list[Instr], numbers: Op) -> Op | None:
        """In one shuffle or insertion, if that can be. `numbers` has the components that are constants."""
        shape, vectors = numbers.shape, [value for value in computed if 1 < value.components <= 4]
        has_numbers = any(value not in computed for value, _ in scalars)
        if vectors == computed and len(vectors) + has_numbers == 2:
            first, *others = (self.value(vector, shape.kind) for vector in vectors)
            picks = [
                channel if value is vectors[0] else first.shape.components + (channel if others else position)
                for position, (value, channel) in enumerate(scalars)
            ]
            return self.pure("OpVectorShuffle", shape, first, others[0] if others else numbers, *picks)
        for vector in vectors:
            changed = [position for position, scalar in enumerate(scalars) if scalar != (vector, position)]
            if vector.components == len(scalars) and len(changed) == 1:
                new = self.gather([scalars[changed[0]]], shape.kind)
                return self.pure("OpCompositeInsert", shape, new, self.value(vector, shape.kind), changed[0])
        return None

    def select(self, condition: Op, yes: Op, no: Op) -> Op:
        if condition.shape.components < yes.shape.components and self.assembly.version < "1.4":
            condition = self.pick(condition, [0] * yes.shape.components)
        assert yes.type
        return self.pure("OpSelect", yes.type, condition, yes, no)


def traced(value: Instr, channel: int) -> Scalar:
    """Where a component comes from, through any number of moves."""
    while value.is_move:
        value, channel = origin(value, channel)
    return value, channel


def pointer_choices(function: Function) -> dict[Instr, Deref]:
    """The derefs into memory without addresses, and what hands them on, each with a deref that it may be."""
    found: dict[Instr, Deref] = {d: d for d in function.instructions_of(Deref) if d.modes != (Mode.GLOBAL,)}
    pending = list(found)
    while pending:
        value = pending.pop()
        for user in (use.user for use in value.uses if isinstance(use.user, Instr)):
            if user not in found and (isinstance(user, Phi) or user.is_move or user.opcode == "bcsel"):
                found[user] = found[value]
                pending.append(user)
    return found
