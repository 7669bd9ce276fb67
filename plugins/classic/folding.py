"""Choosing what classic text can say with a register, a modifier or `.sat` in place of an instruction."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from nirkit import Alu, Block, Const, Deref, Function, If, Instr, IntrinsicCall, Phi, Tex, Undef, Use
from nirkit.core.ir.instr import IDENTITY, Swizzle

_MODIFIERS = ("fneg", "fabs")


class Modified(NamedTuple):
    """An operand with the negations and absolute values that lead to it taken in."""

    value: Instr
    channels: Swizzle
    absolute: bool = False
    negated: bool = False


def _accesses_register(instr: Instr, kind: str) -> bool:
    shape = instr.access_shape
    return shape is not None and (shape.kind, shape.mode) == (kind, "register")


def loads_register(instr: Instr) -> bool:
    return _accesses_register(instr, "load")


def stores_register(instr: Instr) -> bool:
    return _accesses_register(instr, "store")


def register_of(access: Instr) -> Instr:
    return access.sources[stores_register(access)].value


def indirect_of(access: Instr) -> Instr | None:
    return access.sources[-1].value if access.opcode.endswith("_indirect") else None


class Folding:
    """`hidden` are the instructions that get no line, because the lines of others say what they do."""

    def __init__(self, function: Function) -> None:
        self.hidden: set[Instr] = set()
        self.saturated: dict[Instr, Instr] = {}  # the `fsat` whose value an instruction now gives
        self.stored: dict[Instr, IntrinsicCall] = {}  # the store whose register an instruction now writes
        self._operands: dict[Use, Modified] = {}
        contents = [(block, block.snapshot()) for block in function.blocks()]
        everything = [instr for _, instructions in contents for instr in instructions]
        self._position = {instr: position for position, instr in enumerate(everything)}
        for instr in everything:
            self._fold_saturation(instr)
        self._fold_modifiers(everything)
        readers = self._readers(function, everything)
        for block, instructions in contents:
            self._fold_loads(block, instructions, readers, self._fold_stores(instructions))

    def operand(self, use: Use) -> Modified:
        return self._operands.get(use) or Modified(use.value, use.channels)

    def _fold_saturation(self, instr: Instr) -> None:
        if instr.opcode != "fsat" or not isinstance(instr, Alu):
            return
        value = instr.sources[0].value
        gives_floats = isinstance(value, Alu) and value.op.output.base == "float" and value.opcode != "fsat"
        is_whole = instr.sources[0].channels == IDENTITY[value.components]
        if gives_floats and is_whole and len(value.uses) == 1 and value.block is instr.block:
            self.saturated[value] = instr
            self.hidden.add(instr)

    def _fold_modifiers(self, instructions: list[Instr]) -> None:
        """Only float inputs take modifiers: elsewhere `-` would mean the integer negation."""
        for instr in instructions:
            if not isinstance(instr, Alu) or instr in self.hidden:
                continue
            for type, use in zip(instr.op.inputs, instr.sources):
                if type.base == "float" and use.value.opcode in _MODIFIERS and isinstance(use.value, Alu):
                    value, channels, absolute, negated = self.operand(use.value.sources[0])
                    is_abs = use.value.opcode == "fabs"
                    picked = tuple([channels[channel] for channel in use.channels])
                    self._operands[use] = Modified(value, picked, absolute or is_abs, not (is_abs or negated))
        for instr in instructions:
            if instr.opcode in _MODIFIERS and instr.uses and all(use in self._operands for use in instr.uses):
                self.hidden.add(instr)

    def _readers(self, function: Function, instructions: list[Instr]) -> dict[Instr, list[Instr | If]]:
        """For each register load, the lines that will mention its value."""
        uses = [use for instr in instructions if instr not in self.hidden for use in instr.sources]
        readers = defaultdict(list)
        for use in uses + [node.condition for node in function.ifs()]:
            if loads_register(value := self.operand(use).value):
                readers[value].append(use.user)
        return readers

    def _fold_stores(self, instructions: list[Instr]) -> dict[Instr, list[int]]:
        """Returns, for each register, the positions of the lines in this block that write it."""
        writes: dict[Instr, list[int]] = defaultdict(list)
        last_access: dict[Instr, int] = {}
        for instr in instructions:
            if not (loads_register(instr) or stores_register(instr)) or not isinstance(instr, IntrinsicCall):
                continue
            register, position = register_of(instr), self._position[instr]
            if stores_register(instr):
                writer = self._writer(instr)
                # The write moves up to the writer, so it must pass no other access to the register.
                if writer and last_access.get(register, -1) < self._position[writer]:
                    self.stored[writer] = instr
                    self.hidden.add(instr)
                    position = self._position[writer]
                writes[register].append(position)
            last_access[register] = self._position[instr]
        return writes

    def _writer(self, store: IntrinsicCall) -> Instr | None:
        """The instruction that could write the store's register itself."""
        value = store.sources[0].value
        if len(value.uses) != 1 or value.block is not store.block or store.number("legacy_fsat"):
            return None
        writer = value.sources[0].value if value in self.hidden else value
        if isinstance(writer, Phi | Const | Undef | Deref) or loads_register(writer) or writer.opcode == "decl_reg":
            return None
        if (index := indirect_of(store)) and self._position[index] >= self._position[writer]:
            return None
        if store.write_mask == (1 << value.components) - 1:
            return writer if isinstance(writer, Alu | IntrinsicCall | Tex) else None
        return writer if isinstance(writer, Alu) and writer.op.known and writer.op.per_component else None

    def _fold_loads(
        self,
        block: Block,
        instructions: list[Instr],
        readers: dict[Instr, list[Instr | If]],
        writes: dict[Instr, list[int]],
    ) -> None:
        """A load moves down to its readers, so it must pass no write to the register."""
        for load in instructions:
            if not loads_register(load) or not isinstance(load, IntrinsicCall) or load not in readers:
                continue
            if load.number("legacy_fabs") or load.number("legacy_fneg"):
                continue
            later = writes.get(register_of(load), [])
            following = bisect_right(later, self._position[load])
            overwritten = later[following] if following < len(later) else None
            if all(self._reads_in_time(reader, load, block, overwritten) for reader in readers[load]):
                self.hidden.add(load)

    def _reads_in_time(self, reader: Instr | If, load: Instr, block: Block, overwritten: int | None) -> bool:
        if isinstance(reader, If):
            return reader.before is block and overwritten is None
        if isinstance(reader, Phi | Deref) or reader.block is not block:
            return False
        is_access = loads_register(reader) or stores_register(reader)
        if is_access and indirect_of(reader) is load:  # that access may move too
            return False
        return overwritten is None or self._position[reader] <= overwritten
