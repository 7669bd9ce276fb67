"""The part of assembling a classic body that turns operands and destinations into plain values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from nirkit import AluType, Deref, Function, Instr, Swizzled, Type, Variable, channel_letters
from nirkit.core.ir.instr import IDENTITY, Swizzle
from nirkit.core.ir.instructions import Unreadable
from nirkit.core.numbers import shape_text
from nirkit.core.registry import all_nearest, did_you_mean
from nirkit.core.text import syntax
from nirkit.core.text.body_assembler import BodyAssembler
from nirkit.plugins.classic import chains, registers
from nirkit.plugins.classic import syntax as classic
from nirkit.plugins.classic.context import ClassicContext, Untranslatable
from nirkit.plugins.classic.emitter import Emitter
from nirkit.plugins.classic.registers import RegisterElement

# The value names of a line, which its operands take in the order of the text.
Names = Iterator[str]


class OperandAssembler(BodyAssembler):
    context: ClassicContext

    def __init__(self, context: ClassicContext, function: Function) -> None:
        super().__init__(context, function)
        self.emit = Emitter(self.operations, self._add)
        self.registers: dict[str, tuple[classic.Register, Instr]] = {}
        self.parameters: dict[str, tuple[int, Type]] = {}  # the position and type of each parameter variable
        self._undeclared: set[str] = set()

    def refuse(self, message: str, word: str = "") -> Untranslatable:
        self.error(message, word)
        return Untranslatable()

    def _refuse_undeclared(self, kind: str, name: str, meant: Sequence[str] = ()) -> Untranslatable:
        if name not in self._undeclared and not self.context.may_be_unread(name):
            self._undeclared.add(name)
            self.error(f"the {kind} '{name}' is not declared{did_you_mean(*meant)}", name, meant)
        return Untranslatable()

    def place(self, element: classic.Element, names: Names) -> RegisterElement:
        name, base, indirect = element
        found = self.registers.get(name) or self.context.registers.get(name)
        if found is None:
            raise self._refuse_undeclared("register", name)
        register, storage = found
        if base >= max(register.length, 1) or (indirect and not register.length):
            has = f"has {register.length} elements" if register.length else "is not an array"
            raise self.refuse(f"{name} {has}, so it has no [{base}{' + ...' if indirect else ''}]", name)
        return RegisterElement(register, storage, base, indirect and self.plain(indirect, names))

    def plain(self, source: classic.Source, names: Names) -> Instr:
        """An operand of anything but an ALU instruction."""
        if source.absolute or source.negated:
            raise self.refuse("only the sources of an ALU instruction can have - or abs()")
        if source.element is None:
            return self._whole_values((syntax.Operand(source.suffix, source.swizzle),), [next(names, "")])[0]
        if source.suffix:
            raise self.refuse("only ALU instructions can swizzle", source.element.register)
        return registers.load(self.emit, self.place(source.element, names))

    def width(self, source: classic.Source, value: Instr | RegisterElement) -> tuple[int, int]:
        """The bits of an ALU operand, and how many components it shows."""
        sized = value.register if isinstance(value, RegisterElement) else value
        return sized.bits, len(source.swizzle or IDENTITY[sized.components])

    def locate(self, source: classic.Source, names: Names) -> Instr | RegisterElement:
        return self.place(source.element, names) if source.element else self._value(next(names, ""))

    def modified(
        self, source: classic.Source, value: Instr | RegisterElement, type: AluType, lanes: Swizzle, bits: int
    ) -> Swizzled:
        """An ALU operand, after its modifiers, with one channel for each of the lanes that the instruction computes."""
        channels = self._channels(source, value, lanes)
        if isinstance(value, RegisterElement):
            register = value.register
            if max(channels) >= register.components and not register.packed:
                letter = channel_letters(max(channels) + 1)[max(channels)]
                has = shape_text(register.bits, register.components)
                raise self.refuse(f"{register.name} is a {has} register, so it has no .{letter}", register.name)
            operand = registers.load_channels(self.emit, value, channels)
        else:
            operand = Swizzled(value, channels)
        bits = type.bits or bits if isinstance(value, Unreadable) else operand.value.bits
        modifiers = {"abs": source.absolute, "neg": source.negated}
        for name in [name for name, is_given in modifiers.items() if is_given]:
            instr = self.emit.alu(f"{'f' if type.base == 'float' else 'i'}{name}", bits, len(channels), [operand])
            operand = Swizzled(instr, IDENTITY[len(channels)])
        return operand

    def _channels(self, source: classic.Source, value: Instr | RegisterElement, lanes: Swizzle) -> Swizzle:
        letters = source.swizzle
        if source.suffix and not (letters and len(letters) <= 16):
            if isinstance(value, RegisterElement):
                raise self.refuse(f"expected a swizzle such as .xy, found '{source.suffix[:40]}'", value.register.name)
            letters = self._swizzle(value, source.suffix, self.line)
        if letters is None:
            return lanes
        # In 2015 all four letters were printed, each in the place of its own channel.
        return (
            tuple([letters[lane] for lane in lanes]) if len(letters) == 4 > len(lanes) and max(lanes) < 4 else letters
        )

    def destination(self, result: classic.Destination | None, names: Names) -> RegisterElement | str:
        """The register that a line writes, or else the name of its value."""
        if not isinstance(result, classic.Target):
            return next(names, "") if result else ""
        place = self.place(result.element, names)
        name, bits, components, _, packed, _ = place.register
        if result.mask and max(result.mask) >= components and not packed:
            raise self.refuse(f"the write mask names more than {name}, a {shape_text(bits, components)} register", name)
        return place

    def chain(self, text: str, names: Names) -> Deref:
        """The derefs for a variable chain. The types of struct members are filled in once all are known."""
        shared = self.context.variables
        scopes = (self.parameters, self.locals, shared)
        name = max((chains.root_of(text, scope) for scope in scopes), key=len)
        if name in self.parameters:
            position, type = self.parameters[name]
            pointer = self.emit.intrinsic("load_param", (), (32, 1), param_idx=position)
            mode = "uniform" if is_opaque(type) else "function_temp"
            deref = self.emit.add(Deref("cast", 32, 1, (mode,), type, [pointer]))
        elif variable := self.locals.get(name) or shared.get(name):
            deref = self.emit.variable(variable)
        else:
            meant = [] if self._undeclared else all_nearest(name, [known for scope in scopes for known in scope])
            raise self._refuse_undeclared("variable", name, meant)
        for step in chains.steps_of(text[len(name) :]):
            if step.member:
                deref = self.emit.step("struct", deref, deref.type)
                deref.member = step.member
            elif step.wildcard:
                deref = self.emit.step("wildcard", deref, deref.type.element or deref.type)
            else:
                deref = self.emit.element(deref, step.base, step.indirect and self.plain(step.indirect, names))
        self.context.member_types.note(deref)
        return deref

    def temporary(self, name: str, type: Type) -> Deref:
        self.function.locals.append(Variable(name, type, line=self.line))
        return self.emit.variable(self.function.locals[-1])


def is_opaque(type: Type) -> bool:
    """Whether it is a sampler or an image, or an array of them, which cannot be copied."""
    while type.kind == "array" and type.element:
        type = type.element
    return type.kind == "opaque"
