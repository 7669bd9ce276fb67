"""The bundled analyses that `--annotate` and editors can show."""

from __future__ import annotations

import nirkit
from nirkit import Annotator, Function, Instr, annotator, hookimpl


@annotator("divergence")
def divergence_notes(function: Function) -> dict[Instr, str]:
    """Why a value may differ between the invocations of a subgroup."""
    found = function.analysis(nirkit.Divergence)
    return {value: f"divergent: {found.why(value)}" for value in function.instructions() if found.is_divergent(value)}


@annotator("known-bits")
def known_bits(function: Function) -> dict[Instr, str]:
    """The bits of each integer that are the same on every run. `?` is a hexadecimal digit that is not wholly known."""
    ranges = function.analysis(nirkit.Ranges)
    notes = {}
    for value in function.instructions():
        known = ranges.of(value) if value.components and value.constant is None else ()
        if any(part.zeros or part.ones for part in known):
            notes[value] = ", ".join(_digits(part.zeros, part.ones, value.bits) for part in known)
    return notes


def _digits(zeros: int, ones: int, bits: int) -> str:
    """Whole digits in hexadecimal, and one that is partly known as its four bits: `0x000000[0???]?`."""
    marks = "".join("1" if ones >> at & 1 else "0" if zeros >> at & 1 else "?" for at in reversed(range(bits)))
    groups = [marks[start : start + 4] for start in range(0, bits, 4)]
    return "0x" + "".join("?" if set(g) == {"?"} else f"[{g}]" if "?" in g else f"{int(g, 2):x}" for g in groups)


@annotator("register-pressure")
def register_pressure(function: Function) -> dict[Instr, str]:
    """How many 32-bit registers the live values take just after each instruction."""
    liveness = function.analysis(nirkit.Liveness)
    return {instr: f"{live} live" for block in function.blocks() for instr, live in liveness.pressures(block).items()}


@hookimpl
def nirkit_analyses() -> tuple[Annotator, ...]:
    return divergence_notes, known_bits, register_pressure
