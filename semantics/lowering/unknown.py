"""Operations without a meaning. Each is an unknown function of its operands, and perhaps a side effect."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nirkit.core.diagnostics import describe_raise
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Call
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.value_types import type_written
from nirkit.core.numbers import as_float, pattern_of
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.intrinsic import ANY_MEMORY, ANY_MODE, NO_MEMORY, Memory
from nirkit.core.values.words import Mode
from nirkit.semantics.kernel.digest import digest, fraction
from nirkit.semantics.kernel.ops import Op, Opaque, Vector
from nirkit.semantics.kernel.values import Trap, decode, spelled
from nirkit.semantics.lowering.builder import KernelBuilder
from nirkit.semantics.lowering.classes import INDICES, QUALIFIERS
from nirkit.semantics.lowering.layout import packed_bytes
from nirkit.semantics.lowering.pointers import OWN_MODES, PAYLOADS, Pointer, handle_of, inside
from nirkit.semantics.lowering.system_values import CHANNELS, name_of_intrinsic, system_value
from nirkit.semantics.lowering.variables import load, store

_LARGEST = 4096  # bytes of a variable that is handed over by what it holds
# A pass may fill these in from the variable, and releases spell them differently.
_DESCRIPTIONS = frozenset({"format", "src_type", "dest_type", "access"})


def details_of(instr: Instr) -> list[tuple[str, str]]:
    """What tells an instruction from others of its name: all but its promises, and what is harmless."""
    if isinstance(instr, Tex):
        return [("settings", ", ".join(instr.settings.items()))]
    if not isinstance(instr, IntrinsicCall):
        return []
    indices = instr.typed_indices
    details = [(name, str(indices.spelt(name))) for name in indices if INDICES.get(name, "meaning") == "meaning"]
    words = "|".join(sorted(word for word in instr.access if QUALIFIERS.get(word, "meaning") == "meaning"))
    return sorted((name, words if name == "access" else text) for name, text in details if name != "access" or words)


def _promises_of(instr: Instr) -> list[object]:
    if not isinstance(instr, IntrinsicCall):
        return []
    indices = instr.typed_indices
    numbers = tuple((name, indices[name]) for name in indices if INDICES.get(name) == "promise" and indices[name])
    words = sorted(word for word in instr.access if QUALIFIERS.get(word) == "promise")
    return [numbers, *words] if numbers else [*words]


def supplied(k: KernelBuilder, instr: IntrinsicCall) -> Vector:
    """A system value. Any index but a column makes it another one."""
    name, base = name_of_intrinsic(instr.opcode), instr.op.result.type if instr.op.result else None
    first, traits = instr.number("column") * CHANNELS, dict[str, Any]()
    if not k.find(f"load_{name}"):
        details = [f"{index}={text}" for index, text in details_of(instr) if index != "column"]
        traits = {"other_names": (name,), "is_uniform": instr.op.diverges == "never"}
        name = " ".join([name, *details])
        if bound := instr.number("arg_upper_bound_u32_amd"):
            traits["limit"] = bound + 1
    values = system_value(k, name, first + instr.components, base, instr.bits, **traits)
    return k.fitted(values[first:], base or ("bool" if values[0].bits == 1 else "uint"))


def opaque(k: KernelBuilder, instr: Instr, sources: Sequence[Any]) -> Vector:
    reads, writes = _touched(instr)
    names = [f"source {position}" for position in range(len(sources))]
    if isinstance(instr, IntrinsicCall) and len(instr.op.sources) == len(sources):
        names = [source.name for source in instr.op.sources]
    operands: list[tuple[str, BaseType | None, Op]] = []
    changed: list[Pointer] = []
    modes: dict[object, str] = {}
    for position, (name, source) in enumerate(zip(names, sources)):
        if isinstance(source, Pointer) and _goes_by_contents(source):
            parts = list(inside(k, source))
            if position in writes or ANY_MODE in writes:
                changed += parts
            if position in writes and position not in reads:
                continue
            for part in parts:
                label = name + spelled(step for step in part.path.steps[len(source.path.steps) :])
                operands += _labelled(label, load(k, part, *_size(part)), part.type.base)
        elif isinstance(source, Pointer) and source.type.innermost.kind == "opaque":
            operands.append((name, None, handle_of(k, source)))
        elif isinstance(source, Pointer):
            modes[position] = source.mode
            operands += [(f"the region of {name}", None, source.place.region), (name, None, source.place.offset)]
        else:
            base = instr.op.inputs[position].base if isinstance(instr, Alu) and instr.op.known else None
            operands += _labelled(name, source, base)
    written, read = _modes(writes, modes), _modes(reads, modes)
    base = type_written(instr)
    if isinstance(instr, IntrinsicCall) and instr.op.result:
        base = base or instr.op.result.type
    results = [(1 if base == "bool" else instr.bits, base)] * instr.components
    results += [(bits, part.type.base) for part in changed for count, bits in [_size(part)] for _ in range(count)]
    details, labels = details_of(instr), tuple((label, its_base) for label, its_base, _ in operands)
    shown = ", ".join(f"{name}={text}" for name, text in details if name not in _DESCRIPTIONS)
    title = f"{_title(instr)} ({shown})" if shown else _title(instr)
    # One that writes only the invocation's own variables, as a ray query does, is seen through those.
    is_inward = bool(changed) and not written
    is_timed = instr.can_eliminate and ANY_MODE in read and not sources  # such as a clock, which each read sees anew
    declared = instr.op if isinstance(instr, IntrinsicCall) else None
    run = declared.run if declared else None
    model = partial(_made_up, title, [op.bits for *_, op in operands], labels, results)
    if run and isinstance(instr, IntrinsicCall):
        model = partial(_run, instr, run)
    detail = Opaque(
        title,
        (_title(instr), *details, labels, *modes.values()),
        tuple(results),
        labels,
        read if is_timed or not instr.can_reorder else frozenset(),
        written,
        is_effect=is_timed or not (instr.can_eliminate or is_inward),
        is_optional=is_timed,
        is_convergent=instr.is_convergent,
        diverges=bool(declared and (declared.diverges == "always" or k.stage in declared.diverges_in)),
        may_fault=0 if run or isinstance(instr, Alu) else len(operands),
        is_made_up=run is None,
        is_unknown=run is None,
        model=model,
        ask=None if run else _asking(k, lambda environment, given: environment.operation(instr, given)),
    )
    values = k.opaque(detail, *[op for *_, op in operands], *k.asked_operands())
    for promise in _promises_of(instr):  # nothing says when one holds, but that it does where the original has it
        holds = Opaque("a promise", (detail.name, promise), ((1, "bool"),), model=lambda *operands: (1,))
        k.assume(k.opaque(holds, *[op for *_, op in operands])[0], "", strength="advisory")
    rest = iter(values[instr.components :])
    for part in changed:
        store(k, part, [next(rest) for _ in range(_size(part)[0])], -1)
    return k.fitted(values, base)


def _title(instr: Instr) -> str:
    if isinstance(instr, Call):
        return f"{instr.opcode} {instr.callee.name if instr.callee else ''}".strip()
    return f"@{instr.opcode}" if isinstance(instr, IntrinsicCall) else f"'{instr.opcode}'"


def _touched(instr: Instr) -> tuple[Memory, Memory]:
    if isinstance(instr, IntrinsicCall):
        return instr.op.reads, instr.op.writes
    return (NO_MEMORY, NO_MEMORY) if instr.can_eliminate else (ANY_MEMORY, ANY_MEMORY)


def _modes(touched: Memory, of_pointers: dict[object, str]) -> frozenset[str]:
    modes = {of_pointers.get(each, each) for each in touched}
    return frozenset(Mode.SSBO if mode == Mode.GLOBAL else mode for mode in modes if isinstance(mode, str))


def _goes_by_contents(pointer: Pointer) -> bool:
    is_own = pointer.place.space.is_private or pointer.mode in PAYLOADS
    return is_own and (packed_bytes(pointer.type) or 0) <= _LARGEST


def _size(part: Pointer) -> tuple[int, int]:
    return part.type.components or 1, part.type.bits or (64 if part.mode in OWN_MODES else 32)


def _labelled(name: str, source: Op | Sequence[Op], base: BaseType | None) -> list[tuple[str, BaseType | None, Op]]:
    parts = [source] if isinstance(source, Op) else source
    return [(f"{name}[{at}]" if len(parts) > 1 else name, base, part) for at, part in enumerate(parts)]


def _made_up(
    title: str,
    sizes: Sequence[int],
    labels: Sequence[tuple[str, BaseType | None]],
    results: Sequence[tuple[int, BaseType | None]],
    seed: int,
    *patterns: int,
) -> list[int]:
    """A float depends on every operand, but barely moves when a float among them is rounded otherwise."""
    is_float = [base == "float" and bits >= 16 for bits, (_, base) in zip(sizes, labels)]
    floats = [as_float(pattern, bits) for pattern, bits, flag in zip(patterns, sizes, is_float) if flag]
    key = digest(seed, title, [int(pattern) for pattern, flag in zip(patterns, is_float) if not flag])
    values = []
    for channel, (bits, base) in enumerate(results):
        dice = digest(key, channel)
        if base == "float" and bits >= 16:
            slopes = [math.asinh(number) / (3 + at) for at, number in enumerate(floats) if math.isfinite(number)]
            values.append(pattern_of(fraction(dice) + sum(slopes), bits))
        else:
            values.append(pattern_of(dice if seed % 3 == 2 else dice % (2 + seed % 3 * 14), bits))
    return values


def answer_of(answer: object, instr: Instr, bits: int) -> list[int]:
    """What a plugin or an environment returned, as the instruction's value."""
    numbers: list[Any] = list(answer) if isinstance(answer, Sequence) else [answer] * instr.components
    is_sound = len(numbers) == instr.components and all(isinstance(number, int | float) for number in numbers)
    if instr.components and not is_sound:
        raise Trap(f"'{instr.opcode}' needs {instr.components} numbers for its result, but was given {answer!r}")
    return [pattern_of(number, bits) for number in numbers[: instr.components]]


def _run(instr: IntrinsicCall, run: Callable[..., object], seed: int, *patterns: int) -> list[int]:
    rest, arguments = iter(patterns), []
    for declared, use in zip(instr.op.sources, instr.sources):
        numbers = tuple(decode(next(rest), declared.type, use.value.bits) for _ in use.channels)
        arguments.append(numbers[0] if declared.components == 1 else numbers)
    try:
        answer = run(instr, *arguments)
    except Exception as exception:
        raise Trap(f"the run of the intrinsic '{instr.opcode}' {describe_raise(exception, run)}") from exception
    return answer_of(answer, instr, instr.bits)


def _asking(k: KernelBuilder, question: Callable[[Any, list[Any]], object], bits: int = 0) -> Callable[..., Any] | None:
    """Puts a question on the instruction to a caller's environment. The last operands are its sources as they stand."""
    instr, sources, count = k.instr, k.operands, len(k.asked_operands())
    if not k.interface.asks:
        return None

    def ask(environment: Any, patterns: Sequence[int]) -> list[int] | None:
        rest, given = iter(patterns[len(patterns) - count :]), list[Any]()
        for source in sources:
            if isinstance(source, Pointer):
                steps = [next(rest) if isinstance(step, Op) else step for step in source.path.steps]
                given.append("".join(source.path.names[:1]) + spelled(steps))
            else:
                given.append(tuple(next(rest) for _ in ([source] if isinstance(source, Op) else source)))
        answer = question(environment, given)
        return None if answer is None else answer_of(answer, instr, bits or instr.bits)

    return ask


def asking_for_texels(k: KernelBuilder) -> Callable[..., Any] | None:
    instr = k.instr

    def question(environment: Any, given: list[Any]) -> object:
        if not isinstance(instr, Tex):
            return environment.operation(instr, given)
        numbers = {
            kind: item
            if isinstance(item, str)
            else tuple(decode(n, instr.source_type(kind), use.value.bits) for n in item)
            for kind, use, item in zip(instr.kinds, instr.sources, given)
        }
        return environment.texture(instr, numbers)

    return _asking(k, question, max(instr.bits, 32))
