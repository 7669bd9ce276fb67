"""Blaming a wrong result size on the size itself, and not on each line that it puts at odds.

The reader takes a written size at its word. Here each suspect is put to the test: the shader is read again with
another size, and if that ends the suspect's faults and starts none, they become one fault with that size as its fix.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice

from nirkit.core.diagnostics import Diagnostic, Span
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Deref, Phi, Unreadable
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.sizes import Size, alu_result_size, declared_size, intrinsic_result_size
from nirkit.core.ir.tex import Tex
from nirkit.core.numbers import BIT_SIZES, shape_text
from nirkit.core.source import SourceText
from nirkit.core.text.reader import Reading

_WRITTEN_SIZE = re.compile(r"\s*(?:(?:con|div) +)?(\d+(?:x\d+)?) +%")
_PRINTED_CONSTANT = re.compile(r"= load_const \(0x([0-9a-f]{16}|[0-9a-f]{8}|[0-9a-f]{4})\b[^)]*")  # with all its digits
_TRIAL_LINES = 30_000  # that may be read again for one edit; a longer shader still gets one trial
_MOST_TRIALS = 24


def is_suspect(value: Instr, source: SourceText) -> bool:
    """Whether a fault on this value's line, and no other, might be blamed on its size."""
    written = _WRITTEN_SIZE.match(source.line(value.line))
    sizes = [*_from_its_line(value, {value.line}), *_from_its_users(value, {value.line})]
    return written is not None and any(shape_text(*size) != written[1] for size in sizes)


def misstates_constant(text: str) -> bool:
    written, size = _WRITTEN_SIZE.match(text), _constant_size(text)
    return bool(written and size and shape_text(*size) != written[1])


def _constant_size(text: str) -> Size | None:
    constant = _PRINTED_CONSTANT.search(text)
    return (4 * len(constant[1]), constant[0].count("0x")) if constant else None


def _implied_size(value: Instr, text: str) -> Size | None:
    """The size that a value's own line calls for."""
    operands = [use.value for use in value.sources]
    if size := _constant_size(text):
        return size
    if any(isinstance(operand, Unreadable) for operand in operands):
        return None
    match value:
        case Alu() if value.op.known:
            return alu_result_size(value.op, [(use.value.bits, len(use.channels)) for use in value.sources])
        case IntrinsicCall():
            fixed = value.op.result and (value.op.result.bits or value.op.result.components > 0)
            size_of = intrinsic_result_size if fixed else declared_size
            return size_of(value.op, operands, value.typed_indices, value.function)
        case Tex():
            return value.result_type.bits or value.bits, value.components
        case Phi() | Deref() if operands:
            return operands[0].bits, operands[0].components
        case Deref():
            return 32, 1  # the pointer to a variable, in all but kernels
    return None


def respelt(source: SourceText, span: Span, word: str) -> SourceText:
    text, lines = source.line(span.line), list(source.lines)
    lines[span.line - source.first_line] = text[: span.start] + word + text[span.end :]
    return source._replace(lines=lines)


def with_sizes_blamed(reading: Reading, read: Callable[[SourceText], Reading]) -> list[Diagnostic]:
    """The reading's diagnostics, with one for each wrong size in place of those that follow from it."""
    source, current = reading.shader.source, reading
    trials = min(max(_TRIAL_LINES // len(source.lines), 1), _MOST_TRIALS)
    blamed: list[Diagnostic] = []
    while trials and current.errors:
        faulty, tried = _faulty_lines(current), current.shader.source
        for value, span, size in islice(_suspects(current, faulty), trials):
            trials -= 1
            text, trial = tried.line(span.line), read(respelt(tried, span, size))
            if _faulty_lines(trial) <= faulty - {value.line} - {use.user.line for use in value.uses}:
                message = f"%{value.name} should be {size} here, not {text[span.start : span.end]}"
                blamed.append(source.diagnostic(message, span, code="result-size", replacement=size))
                current = trial
                break
        else:
            break
    return sorted([*blamed, *current.diagnostics], key=lambda found: found.span or (0,))


def _faulty_lines(reading: Reading) -> set[int]:
    return {error.span.line for error in reading.errors if error.span and error.code != "dominance"}


def _suspects(reading: Reading, faulty: set[int]) -> Iterator[tuple[Instr, Span, str]]:
    """Values with a written size, each with a size to try, the likeliest first."""
    source = reading.shader.source
    near: dict[Instr, None] = {}
    if faulty:
        for function in reading.shader.defined_functions():
            for instr in function.instructions():
                if instr.line in faulty:
                    near |= dict.fromkeys([*(use.value for use in instr.sources), instr])
    written = {value: found for value in near if value.name and (found := _WRITTEN_SIZE.match(source.line(value.line)))}
    for guesses in (_from_its_line, _from_its_users):
        for value, found in written.items():
            for size in guesses(value, faulty):
                if shape_text(*size) != found[1]:
                    yield value, Span(value.line, *found.span(1)), shape_text(*size)


def _faulty_users(value: Instr, faulty: set[int]) -> int:
    return len({use.user.line for use in value.uses} & faulty)


def _from_its_line(value: Instr, faulty: set[int]) -> list[Size]:
    is_involved = value.line in faulty or _faulty_users(value, faulty)
    size = _implied_size(value, value.function.shader.source.line(value.line)) if is_involved else None
    if size is None:
        return []
    # If only one operand disagrees, and no user, a missing conversion is as likely.
    odd = {use.value for use in value.sources if use.value.bits != value.bits}
    takes_any_size = isinstance(value, Alu) and not value.op.output.bits
    lacks_conversion = takes_any_size and len(odd) == 1 and not _faulty_users(value, faulty)
    return [] if lacks_conversion else [size]


def _from_its_users(value: Instr, faulty: set[int]) -> list[Size]:
    # One user at odds with a value is most often the user's fault. Few of these can have any other size, though.
    is_bound = isinstance(value, Tex) or (isinstance(value, IntrinsicCall) and value.line in faulty)
    if _faulty_users(value, faulty) + (value.line in faulty) < (1 if is_bound else 2):
        return []
    other_bits = [(bits, value.components) for bits in sorted(BIT_SIZES, key=lambda bits: abs(bits - 32))]
    return [*other_bits, *((value.bits, components) for components in (4, 3, 2, 1))]
