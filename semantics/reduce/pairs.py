"""Shrinking the two sides of a step together, so that what is left still shows what the pass did."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from nirkit.core.ir.control import Construct
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Const
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits, using_limits
from nirkit.core.text.diff import aligned
from nirkit.semantics.verify.compare import compare
from nirkit.semantics.verify.trials import Trials

_IDENTIFYING_FIELDS = ("name", "source_blake3", "source_sha1")
_SPARE_STEPS = 50_000  # edits often make a loop endless


def _likeness(site: object) -> Hashable:
    if isinstance(site, IntrinsicCall) and site.access_shape:  # a lowered store is still that store
        return site.access_shape.kind, site.shape
    if isinstance(site, Instr):
        return site.opcode, site.shape, site.values if isinstance(site, Const) else None
    return type(site) if isinstance(site, Construct) else getattr(site, "name", site)


def _with_sources(site: object) -> Hashable:
    sources = site.sources if isinstance(site, Instr) else ()
    return _likeness(site), *(_likeness(use.value) for use in sources)


def paired_sites(before: Sequence[Any], after: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    """Code that only one side has is what the pass changed, and is never edited. It goes when nothing uses it."""
    for pair in aligned(before, after, [_with_sources, _likeness]):
        if None not in pair or not any(isinstance(site, Instr | Construct) for site in pair):
            yield pair


class PairOracle:
    """Keeps a pair if it gives the very same wrong value on the case that showed one, and no new one."""

    def __init__(self, before: Shader, after: Shader) -> None:
        self.verdict = compare(before, after)
        self._case = self.verdict.case or {}
        self._known = (
            Trials.replaying(before, after, self._case).differences(self._case) if self.verdict.case else set()
        )
        self._steps = min(_SPARE_STEPS + 4 * before.instruction_count(), current_limits().steps)

    def __call__(self, before: Shader, after: Shader) -> bool:
        with using_limits(dataclasses.replace(current_limits(), steps=self._steps)):
            trials = Trials.replaying(before, after, self._case)
            found = trials.differences(self._case)
            return bool(found) and found <= self._known and trials.on(self._case).status == "differs"


def as_trace(before: Shader, after: Shader, title: str) -> str:
    """One step, as `nir-verify` reads it. This changes the headers, so that the two dumps count as one shader."""
    for field in _IDENTIFYING_FIELDS:
        before.set_field(field, None)
        after.set_field(field, None)
    return f"before\n{before}{title}\n{after}"
