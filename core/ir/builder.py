"""Making instructions and control flow at a cursor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from nirkit.core.ir.control import Block, Body, Construct, If, Loop
from nirkit.core.ir.cursor import Cursor
from nirkit.core.ir.fragment import insert_construct
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import IDENTITY, Instr, Operand, Swizzled, Use, swizzled
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, DerefKind, Jump, JumpKind, Phi, Undef
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.sizes import alu_result_size, intrinsic_result_size
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ir.variable import Variable
from nirkit.core.numbers import pattern_of
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.intrinsic import Intrinsic
from nirkit.core.ops.texture import TexOp
from nirkit.core.values.alu_flags import NO_FLAGS, WRAP_FLAGS, AluFlag
from nirkit.core.values.sampling import TexSettings
from nirkit.core.values.words import Mode, ScalarType

AnyInstr = TypeVar("AnyInstr", bound=Instr)
# A Python number stands for a constant of whatever size its place calls for.
Input: TypeAlias = Instr | Use | Swizzled | int | float
Pointer: TypeAlias = "Deref | Variable"
_NOT_INHERITED = WRAP_FLAGS | {AluFlag.RELAXED_PRECISION}  # what held for a result need not hold for steps toward it


class Builder:
    """Inserts at a cursor, which moves along, and works out sizes from the operands.

    Give it one of: a function, to add to its end; `before` or `after` an instruction, `if` or loop; or `at` a cursor.
    Beside an instruction, new ones take its source line and position, and its floating-point flags.
    """

    def __init__(
        self,
        function: Function | None = None,
        *,
        before: Instr | Construct | None = None,
        after: Instr | Construct | None = None,
        at: Cursor | None = None,
    ) -> None:
        if sum(place is not None for place in (function, before, after, at)) != 1:
            raise TypeError("a Builder needs exactly one of a function, before=, after= and at=")
        if function:
            at = Cursor.before_jump(function.body.last)
        elif before:
            at = Cursor.before(before)
        elif after:
            at = Cursor.after(after)
        assert at is not None
        self.cursor = at.past_phis()
        self.function = at.block.function
        model = before or after
        self.line = model.line if model else 0
        self._model = model if isinstance(model, Instr) else None
        self.float_flags = model.flags - _NOT_INHERITED if isinstance(model, Alu) and model.flags else NO_FLAGS
        self.debug = self._model.inherited_debug if self._model else None

    @property
    def block(self) -> Block:
        return self.cursor.block

    def insert(self, instr: AnyInstr) -> AnyInstr:
        """Insert an instruction that was made by hand or cloned."""
        if isinstance(self.cursor.prev, Jump):
            instr.release()
            raise ValueError("nothing can be inserted after a jump")
        instr.line, instr.debug = instr.line or self.line, instr.debug or self.debug
        if self._model and (lineage := self.function.shader._lineage) is not None:
            lineage.append(("place", self._model, instr))
        return self.block.insert(instr, self.cursor.next)

    # Values

    def const(self, *values: float, bits: int | None = None) -> Const:
        """A constant. A `float` gives its bits at that size, and an `int` is the bits. The default size is 32."""
        bits = bits or (1 if all(isinstance(value, bool) for value in values) else 32)
        return self.insert(Const(bits, tuple([pattern_of(value, bits) for value in values])))

    def undefined(self, bits: int = 32, components: int = 1) -> Undef:
        return self.insert(Undef(bits, components))

    def value(self, operand: Input, bits: int | None = None) -> Instr:
        """An operand as a value of its own: a number becomes a constant, and a swizzle a `mov`."""
        if isinstance(operand, int | float):
            return self.const(operand, bits=bits)
        value, channels = swizzled(operand)
        return value if channels == IDENTITY[value.components] else self.alu("mov", operand)

    def alu(
        self,
        opcode: str | AluOp,
        *operands: Input,
        bits: int | None = None,
        components: int | None = None,
        flags: Iterable[str] | None = None,
    ) -> Alu:
        """An ALU instruction. A scalar among vectors is repeated.

        `bits` is the size of the unsized operands, which is needed only where none of them is a value.
        """
        op = self.function.shader.operations.alu[opcode] if isinstance(opcode, str) else opcode
        if not op.known:
            sources = [swizzled(self.value(o) if isinstance(o, int | float) else o) for o in operands]
            return self.insert(Alu(op, bits or 32, components or 1, sources, frozenset(flags or ())))
        if len(operands) != len(op.inputs):
            raise ValueError(f"{op.name} takes {len(op.inputs)} sources, not {len(operands)}")
        for expected, operand in zip(op.inputs, operands):
            if not bits and not expected.bits and not isinstance(operand, int | float):
                bits = swizzled(operand).value.bits
        sources = []
        for expected, operand in zip(op.inputs, operands):
            if isinstance(operand, int | float):
                is_float = expected.base == "float"
                operand = self.const(float(operand) if is_float else operand, bits=expected.bits or bits)
            sources.append(swizzled(operand))
        result_bits, width = alu_result_size(op, [(value.bits, len(channels)) for value, channels in sources])
        width = components or width
        for position, (expected, (value, channels)) in enumerate(zip(op.inputs, sources)):
            wanted = expected.components or width
            if len(channels) not in (1, wanted):
                raise ValueError(f"source {position} of {op.name} needs {wanted} components, not {len(channels)}")
            sources[position] = Swizzled(value, channels * (wanted // len(channels)))
        if flags is None:
            flags = op.fitting_flags(self.float_flags) if self.float_flags else NO_FLAGS
        return self.insert(Alu(op, op.output.bits or bits or result_bits, width, sources, frozenset(flags)))

    def resize(self, integer: Operand, bits: int, *, signed: bool = False) -> Instr:
        """An integer at another size. Narrowing is a `u2u` whatever the sign, which is the form that Mesa prefers."""
        given = swizzled(integer).value.bits
        if given == bits:
            return self.value(integer)
        return self.alu(f"i2i{bits}" if signed and bits > given else f"u2u{bits}", integer)

    def vec(self, *operands: Operand) -> Instr:
        """A vector of all the components of the operands."""
        parts = [Swizzled(value, (channel,)) for value, channels in map(swizzled, operands) for channel in channels]
        return self.value(parts[0]) if len(parts) == 1 else self.alu(f"vec{len(parts)}", *parts)

    def intrinsic(
        self,
        name: str | Intrinsic,
        /,
        *operands: Input,
        bits: int | None = None,
        components: int | None = None,
        **given: Any,
    ) -> IntrinsicCall:
        """An intrinsic. Indices go by Mesa's names, typed or as text. Those left out or None take their defaults."""
        op = self.function.shader.operations.intrinsics[name] if isinstance(name, str) else name
        sources = [self.value(operand) for operand in operands]
        indices = {key: value for key, value in given.items() if value is not None}
        if not op.known:
            return self.insert(IntrinsicCall(op, bits or 0, components or int(bool(bits)), sources, indices))
        if len(sources) != len(op.sources):
            raise ValueError(f"@{op.name} takes {len(op.sources)} sources, not {len(sources)}")
        if stray := indices.keys() - {index.name for index in op.indices}:
            known = ", ".join(index.name for index in op.indices) or "none"
            raise ValueError(f"@{op.name} has no index '{min(stray)}'; it has {known}")
        inferred_bits, width = intrinsic_result_size(op, sources, indices, self.function)
        instr = IntrinsicCall(
            op, inferred_bits and (bits or inferred_bits), width and (components or width), sources, {}
        )
        defaults = {index.name: index.default for index in op.indices}
        if "write_mask" in defaults:
            defaults["write_mask"] = instr.write_mask
        instr.typed_indices = {key: value for key, value in (defaults | indices).items() if value is not None}
        return self.insert(instr)

    def verbatim(
        self,
        name: str | Intrinsic,
        operands: Iterable[Input],
        indices: Mapping[str, Any],
        *,
        bits: int = 0,
        components: int = 1,
    ) -> IntrinsicCall:
        """An intrinsic with just these sources and indices, as another Mesa release may have it.

        Nothing is checked or filled in. Without `bits` it has no result.
        """
        op = self.function.shader.operations.intrinsics[name] if isinstance(name, str) else name
        sources = [self.value(operand) for operand in operands]
        return self.insert(IntrinsicCall(op, bits, components if bits else 0, sources, dict(indices)))

    def tex(
        self,
        opcode: str | TexOp,
        sources: Mapping[str, Input],
        attributes: Sequence[str] | TexSettings = (),
        *,
        result_type: str = "float32",
        components: int = 4,
    ) -> Tex:
        """A texture operation: `b.tex("txl", {"texture_deref": t, "coord": uv, "lod": 0.0}, ["2D"])`."""
        values = [(kind, self.value(operand)) for kind, operand in sources.items()]
        op = (self.function.shader.operations.textures.get(opcode) if isinstance(opcode, str) else None) or opcode
        return self.insert(Tex(op, ScalarType(result_type).bits or 32, components, result_type, values, attributes))

    def phi(self, sources: Mapping[Block, Instr] | None = None, *, bits: int = 32, components: int = 1) -> Phi:
        """A phi at the top of the current block. Sources not given now can be added with `set_source`."""
        for value in (sources or {}).values():
            bits, components = value.bits, value.components
        # Going back from the cursor finds the last phi at once when phis are made in a row.
        last = self.cursor.prev
        place = self.cursor if last is None or isinstance(last, Phi) else Cursor.after_phis(self.block)
        phi = self.block.insert(Phi(bits, components), place.next)
        phi.line = self.line
        for predecessor, value in (sources or {}).items():
            phi.set_source(predecessor, value)
        return phi

    def if_phi(self, node: If, then_value: Instr, else_value: Instr) -> Phi:
        """The value from whichever arm ran."""
        return Builder(after=node).phi({node.then_body.last: then_value, node.else_body.last: else_value})

    # Memory

    def deref_var(self, variable: Variable, *, bits: int = 32, components: int = 1) -> Deref:
        deref = Deref("var", bits, components, (variable.mode,), variable.type)
        deref.variable = variable
        return self.insert(deref)

    def deref_array(self, parent: Pointer, index: Operand | int, type: Type | str | None = None) -> Deref:
        """An element of an array, a column of a matrix or a component of a vector."""
        return self._indexed("array", self._pointer(parent), index, type)

    def deref_wildcard(self, parent: Pointer, type: Type | str | None = None) -> Deref:
        """Every element at once, for a copy."""
        return self._step("wildcard", self._pointer(parent), type)

    def deref_ptr_as_array(self, parent: Deref, index: Operand | int) -> Deref:
        """Pointer arithmetic: a neighbour of what `parent` points at."""
        return self._indexed("ptr_as_array", parent, index, parent.type)

    def deref_struct(self, parent: Pointer, member: str, type: Type | str | None = None) -> Deref:
        """`type` can be left out if the struct's members are known."""
        if type is None:
            if (known := parent.type.member(member)) is None:
                raise ValueError(f"'{parent.type}' is not known to have a member '{member}', so give its type")
            type = known.type
        deref = self._step("struct", self._pointer(parent), type)
        deref.member = member
        return deref

    def deref_cast(
        self, address: Operand, mode: str, type: Type | str, *, stride: int = 0, align: tuple[int, int] = (0, 0)
    ) -> Deref:
        """Any value, taken as a pointer. Several modes are joined with `|`."""
        value = self.value(address)
        deref = Deref("cast", value.bits, value.components, tuple(map(Mode, mode.split("|"))), _as_type(type), [value])
        deref.cast = (stride, *align)
        return self.insert(deref)

    def load(self, source: Pointer) -> IntrinsicCall:
        return self.intrinsic("load_deref", self._pointer(source))

    def store(self, target: Pointer, value: Input, write_mask: int | None = None) -> IntrinsicCall:
        deref = self._pointer(target)
        if isinstance(value, int | float):
            number = float(value) if deref.type.base == "float" else value
            value = self.const(*[number] * (deref.type.components or 1), bits=deref.type.bits)
        stored = self.value(value)
        mask = (1 << stored.components) - 1 if write_mask is None else write_mask
        return self.intrinsic("store_deref", deref, stored, write_mask=mask)

    def copy(self, target: Pointer, source: Pointer) -> IntrinsicCall:
        return self.intrinsic("copy_deref", self._pointer(target), self._pointer(source))

    def _pointer(self, pointer: Pointer) -> Deref:
        return self.deref_var(pointer) if isinstance(pointer, Variable) else pointer

    def _step(self, kind: DerefKind, parent: Deref, type: Type | str | None, *index: Instr) -> Deref:
        result = parent.type.element if type is None else _as_type(type)
        if result is None:
            raise ValueError(f"'{parent.type}' has no elements")
        return self.insert(Deref(kind, parent.bits, parent.components, parent.modes, result, [parent, *index]))

    def _indexed(self, kind: DerefKind, parent: Deref, index: Operand | int, type: Type | str | None) -> Deref:
        if not isinstance(index, int):
            return self._step(kind, parent, type, self.value(index))
        deref = self._step(kind, parent, type)
        deref.literal = index
        return deref

    # Control flow

    def call(self, callee: Function, *arguments: Input, address: Instr | None = None) -> Call:
        sizes = [parameter.bits for parameter in callee.parameters]
        if len(arguments) != len(sizes):
            raise ValueError(f"{callee.name} takes {len(sizes)} arguments, not {len(arguments)}")
        return self.insert(Call(callee, [self.value(*pair) for pair in zip(arguments, sizes)], address))

    def jump(self, kind: JumpKind) -> Jump:
        """End the block with `break`, `continue`, `return` or `halt`. Phis at the target get undefined sources."""
        if self.cursor.next:
            raise ValueError(f"a {kind} must be the last instruction of its block")
        jump = self.insert(Jump(kind))
        jump.block.reconcile_phis()
        return jump

    def goto(self, target: Block, condition: Input | None = None, otherwise: Block | None = None) -> Jump:
        """End a block of an unstructured function. Phis at the targets are the caller's to update."""
        if (condition is None) != (otherwise is None):
            raise ValueError("a conditional goto needs both a condition and a second target")
        targets = [target, otherwise] if otherwise else [target]
        jump = self.insert(Jump("goto", targets, None if condition is None else self.value(condition)))
        self.function.reshaped()
        return jump

    @contextmanager
    def if_(self, condition: Input, hint: str = "") -> Iterator[If]:
        """Insert an `if`, and build its first arm in the `with` block."""
        node = If(self.function, self.value(condition), hint)
        with self._entering(node, node.then_body):
            yield node

    @contextmanager
    def else_(self, node: If) -> Iterator[If]:
        with self.inside(node.else_body):
            yield node

    @contextmanager
    def loop(self, hint: str = "", *, continue_construct: bool = False) -> Iterator[Loop]:
        """Insert a loop, and build its body in the `with` block. It may start with an empty continue construct."""
        node = Loop(self.function, hint)
        node.continue_body = Body(self.function, node) if continue_construct else None
        with self._entering(node, node.body):
            yield node

    @contextmanager
    def continue_construct(self, node: Loop) -> Iterator[Loop]:
        """Build the part of a loop that runs between iterations. Add the back edge's phi sources afterwards."""
        if node.continue_body is None:
            latches = node.header.predecessors()[1:]
            node.continue_body = Body(self.function, node)
            self.function.reshaped()
            for phi in node.header.phis():
                if carried := {block: block.outgoing[phi].value for block in latches if phi in block.outgoing}:
                    for block in carried:
                        phi.remove_source(block)
                    phi.set_source(node.continue_target, Builder(at=Cursor(node.continue_target)).phi(carried))
        with self.inside(node.continue_body):
            yield node

    @contextmanager
    def inside(self, body: Body) -> Iterator[None]:
        """Build at the end of a body, then come back."""
        outside, self.cursor = self.cursor, Cursor.before_jump(body.last)
        try:
            yield
        finally:
            self.cursor = outside

    @contextmanager
    def _entering(self, node: Construct, body: Body) -> Iterator[None]:
        node.line = self.line
        insert_construct(self.cursor, node)
        with self.inside(body):
            yield


def _as_type(type: Type | str) -> Type:
    return type_named(type) if isinstance(type, str) else type
