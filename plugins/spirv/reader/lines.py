"""Where in the source each instruction came from, as `OpLine` or the non-semantic debug information tells."""

from __future__ import annotations

from nirkit.plugins.spirv.reader.binary import Instruction, split_string

DEBUG_SETS = ("NonSemantic.Shader.DebugInfo.", "OpenCL.DebugInfo.", "DebugInfo")
_DEBUG_SOURCE, _DEBUG_LINE, _DEBUG_NO_LINE = 35, 103, 104


class Lines:
    """Follows a module's instructions in order. A faulty line tells nothing, as it cannot change the meaning."""

    def __init__(self) -> None:
        self.positions: dict[int, str] = {}  # `file:line:column`, by the offset of an instruction
        self.strings: dict[int, str] = {}
        self.numbers: dict[int, int] = {}  # the constants of one word
        self._files: dict[int, int] = {}  # the string of each DebugSource
        self._current = ""

    def follow(self, instruction: Instruction) -> None:
        name, operands = instruction.name, instruction.operands
        if name == "OpString":
            self.strings[instruction.result] = split_string(operands)[0]
        elif name == "OpConstant" and len(operands) == 1:
            self.numbers[instruction.result] = operands[0]
        elif name == "OpLine":
            self._go_to(*operands)
        elif name == "OpNoLine":
            self.end()
        elif self._current:
            self.positions[instruction.offset] = self._current

    def follow_debug_info(self, instruction: Instruction) -> None:
        _, number, *operands = instruction.operands
        if number == _DEBUG_SOURCE and operands:
            self._files[instruction.result] = operands[0]
        elif number == _DEBUG_LINE and len(operands) >= 5:
            source, line, _, column, *_ = operands
            self._go_to(self._files.get(source, 0), self.numbers.get(line, 0), self.numbers.get(column, 0))
        elif number == _DEBUG_NO_LINE:
            self.end()

    def end(self) -> None:
        """A line holds at most until the end of its block."""
        self._current = ""

    def _go_to(self, file: int, line: int, column: int) -> None:
        name = "".join(letter if letter.isprintable() else "_" for letter in self.strings.get(file, ""))
        self._current = f"{name}:{line}:{column}"
