"""What can be said of a value without running the shader: its bits, or else its range."""

from __future__ import annotations

from nirkit.core.analysis.ranges import Ranges
from nirkit.core.diagnostics import errors_in
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Phi, Unreadable
from nirkit.core.numbers import channel_letters
from nirkit.core.ops.evaluate import evaluate, is_undefined
from nirkit.lsp.explain import constant_table
from nirkit.lsp.listing import Listing


def describe_contents(listing: Listing, value: Instr) -> str:
    """Nothing for a value that depends on a faulty line, since the analyses expect valid IR."""
    if value.constant:
        return constant_table(value.constant, value.bits)
    inputs = _arithmetic_behind(value)
    faulty = {fault.span.line for fault in errors_in(listing.diagnostics) if fault.span}
    if any(isinstance(instr, Unreadable) or instr.line in faulty for instr in inputs):
        return ""
    ranges = value.function.analysis(Ranges).of(value)
    patterns = _folded(inputs).get(value) or [known.low for known in ranges if known.constant is not None]
    if len(patterns) == value.components:
        return f"It is always:\n\n{constant_table(patterns, value.bits)}"
    if all(known.is_unknown for known in ranges):
        return ""
    if len(set(ranges)) == 1:
        return f"Range: `{ranges[0]}`"
    return "Range:\n" + "\n".join(f"- {name}: `{known}`" for name, known in zip(channel_letters(len(ranges)), ranges))


def _arithmetic_behind(value: Instr) -> list[Instr]:
    """The value and all that it is computed from, in the order of the text."""
    found, pending = {value}, [value]
    while pending:
        instr = pending.pop()
        if isinstance(instr, Alu | Phi):
            for use in instr.sources:
                if use.value not in found:
                    found.add(use.value)
                    pending.append(use.value)
    return sorted(found, key=lambda instr: (instr.line, instr.name is not None))  # a line's named result comes last


def _folded(instructions: list[Instr]) -> dict[Instr, tuple[int, ...]]:
    known = {instr: instr.constant for instr in instructions if instr.constant}
    controls = instructions[0].function.shader.float_controls
    for instr in instructions:
        if isinstance(instr, Alu) and instr.op.known and all(use.value in known for use in instr.sources):
            sources = [[known[use.value][channel] for channel in use.channels] for use in instr.sources]
            result = evaluate(instr.op, instr.operation_bits, sources, instr.components, controls)
            if result and not is_undefined(instr.op, instr.operation_bits, sources, controls):
                known[instr] = result
    return known
