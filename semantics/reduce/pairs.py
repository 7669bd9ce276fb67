"""Shrinking the two sides of a step together, so that what is left still shows what the pass did."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, NamedTuple, cast

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.control import Construct
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Deref, Jump
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits, using_limits
from nirkit.core.pipeline.options import UsageError
from nirkit.core.text.diff import aligned
from nirkit.semantics.interp.case import read_case
from nirkit.semantics.interp.dispatch import program_for, run_case
from nirkit.semantics.interp.machine import Options, Registers
from nirkit.semantics.interp.trace import Tracer
from nirkit.semantics.kernel.ops import Op
from nirkit.semantics.kernel.values import any_undefined
from nirkit.semantics.lowering.interface import identity
from nirkit.semantics.reduce import edits
from nirkit.semantics.reduce.edits import Edit
from nirkit.semantics.reduce.search import Move, Sites
from nirkit.semantics.reduce.twins import Twins
from nirkit.semantics.verify.trials import Trials
from nirkit.semantics.verify.verdict import Verdict

_IDENTIFYING_FIELDS = ("name", "source_blake3", "source_sha1")
_SPARE_STEPS = 50_000  # edits often make a loop endless

Values = tuple[int, ...]
Judge = Callable[[Shader, Shader], Verdict]


class _Execution(NamedTuple):
    time: int
    invocation: object
    values: Values


Run = dict[Instr, dict[tuple[object, int], _Execution]]  # by invocation, and how often that had run it before


class Witness:
    """The case that shows a difference. A pair is kept if it gives the very same wrong values there, and no new one."""

    def __init__(self, before: Shader, after: Shader, case: Mapping[str, Any], judge: Judge) -> None:
        """`judge` knows nothing of the case, as `nir-verify` will not when it is given the result."""
        self._judge = judge
        self._case, self._identities = case, (identity(before), identity(after))
        self._steps = min(_SPARE_STEPS + 4 * before.instruction_count(), current_limits().steps)
        self._wrong = Trials.replaying(before, after, case).differences(case)
        runs = self._runs(before, after)
        for old, new in _wrong_values(Twins(before, after), *runs):
            for ours, theirs in _partings(*runs, old, new):
                self._wrong.update(zip(ours.values, theirs.values))

    def holds(self, before: Shader, after: Shader) -> bool:
        """An edit can also make the case unfit to run."""
        case = self._case_for(before, after)
        with using_limits(dataclasses.replace(current_limits(), steps=self._steps)), suppress(NirError, UsageError):
            trials = Trials.replaying(before, after, case)
            found = trials.differences(case)
            if found and found <= self._wrong and trials.on(case).status == "differs":
                return self._judge(before, after).status == "differs"
        return False

    def observable(self, shaders: Sequence[Shader]) -> Sites:
        """Each pair of wrong values, with the effects that it may stand in for."""
        effects = _shared_sites(edits.REMOVE_EFFECTS, shaders)
        ours, theirs = [old for old, _ in effects], [new for _, new in effects]
        return [((old, ours), (new, theirs)) for old, new in _wrong_values(Twins(*shaders), *self._runs(*shaders))]

    def foldable(self, shaders: Sequence[Shader]) -> Sites:
        """Each shared value, with what it is on both sides when they first part."""
        twins, (ours, theirs) = Twins(*shaders), self._runs(*shaders)
        partings = (
            parting for pair in _wrong_values(twins, ours, theirs) for parting in _partings(ours, theirs, *pair)
        )
        first_wrong = min((old for old, _ in partings), default=None)
        sites, kept = [], twins.acted_on()
        for old in edits.values(shaders[0]):
            new = twins.of.get(old)
            if not isinstance(new, Instr) or old in kept or old not in ours:
                continue
            turn = _turn_before(first_wrong, ours[old])
            values, other = ours[old][turn].values, theirs.get(new, {}).get(turn)
            if other and other.values == values and _is_defined(values) and len(values) == old.components:
                sites.append(((old, values), (new, values)))
        return sites

    def _case_for(self, *shaders: Shader) -> Mapping[str, Any]:
        """A case tells the sides apart by their text, where a driver's conventions differ between them."""
        interface = self._case.get("interface", {})
        if not (conventions := interface.get("conventions")):
            return self._case
        renamed = {identity(shader): conventions.get(old, []) for shader, old in zip(shaders, self._identities)}
        return {**self._case, "interface": {**interface, "conventions": renamed}}

    def _runs(self, *shaders: Shader) -> tuple[Run, Run]:
        ours, theirs = (_run(shader, self._case_for(*shaders), self._steps) for shader in shaders)
        return ours, theirs


def _wrong_values(twins: Twins, ours: Run, theirs: Run) -> list[tuple[Instr, Instr]]:
    pairs = twins.wrong_values(lambda old, new: any(_partings(ours, theirs, old, new)))
    return [(old, new) for old, new in pairs if not isinstance(old, Deref)]


def _partings(ours: Run, theirs: Run, old: Instr, new: Instr) -> Iterator[tuple[_Execution, _Execution]]:
    for turn, execution in ours.get(old, {}).items():
        other = theirs.get(new, {}).get(turn)
        if other and other.values != execution.values and _is_defined(execution.values):
            yield execution, other


def _turn_before(moment: _Execution | None, executions: dict[tuple[object, int], _Execution]) -> tuple[object, int]:
    """The last in the same invocation before that moment, or else the first after it."""
    own = [turn for turn, each in executions.items() if moment and each.invocation == moment.invocation]
    earlier = [turn for turn in own if moment and executions[turn].time < moment.time]
    return earlier[-1] if earlier else next(iter(own or executions))


def _is_defined(values: Values) -> bool:
    return not any_undefined(values)


def _run(shader: Shader, source: Mapping[str, Any], steps: int) -> Run:
    found: Run = {}
    turns: Counter[tuple[object, Instr]] = Counter()
    clock = count()

    def note(op: Op, r: Registers) -> None:
        assert op.instr
        invocation, values = r[-1].id, tuple(r[arg.number] for arg in op.args)
        turn = invocation, turns[invocation, op.instr]
        found.setdefault(op.instr, {})[turn] = _Execution(next(clock), invocation, values)
        turns[invocation, op.instr] += 1

    case = read_case(source)
    with suppress(NirError, UsageError):  # what ran until then still tells
        run_case(program_for(shader, case, shows=True), case, Options(steps=steps), Tracer(None, note))
    return found


def pair_moves(witness: Witness) -> list[Move]:
    """Both sides get each edit, and only where the pass left them alike."""
    moves = []
    for edit in edits.EDITS:
        if edit is edits.OBSERVE:
            moves.append(Move(edit.name, witness.observable, lambda shader, site: edits.observe(*site), in_bulk=False))
            moves.append(Move("fold", witness.foldable, lambda shader, site: edits.to_constant(*site)))
            moves.append(Move("remove idle control flow", _idle_constructs, edits.remove_construct_in))
        elif edit not in (edits.REMOVE_JUMPS, edits.USE_FIRST):  # which may do something else on each side
            moves.append(Move(edit.name, partial(_shared_sites, edit), edit.apply, edit.in_bulk))
    return moves


def _shared_sites(edit: Edit, shaders: Sequence[Shader]) -> Sites:
    ours, theirs = (edit.sites(shader) for shader in shaders)
    if not any(isinstance(site, Instr | Construct) for site in (*ours, *theirs)):  # declarations or header fields
        return list(aligned(ours, theirs, [lambda site: getattr(site, "name", site)]))
    twins, fitting = Twins(*shaders), set(theirs)
    kept = twins.acted_on()
    sites = [site for site in ours if twins.of.get(site) in fitting and site not in kept]
    if edit in edits.SKIP:
        sites = [site for site in sites if twins.reads_alike(site, cast(Instr, twins.of[site]))]
    if edit is edits.RUN_ONCE:  # which takes the jumps out of the loop
        sites = list(filter(twins.is_unchanged, sites))
    return [(site, twins.of[site]) for site in sites]


def _idle_constructs(shaders: Sequence[Shader]) -> Sites:
    """Those that do nothing that shows, so that one side can lose them alone."""
    before, after = ([node for node in edits.constructs(shader) if _is_idle(node)] for shader in shaders)
    return [*((node, None) for node in before), *((None, node) for node in after)]


def _is_idle(node: Construct) -> bool:
    inside = set(node.instructions())
    for instr in inside:
        if isinstance(instr, Jump):
            loop = instr.block.enclosing_loop if instr.opcode in ("break", "continue") else None
            if loop is None or node not in (loop, *loop.ancestors()):
                return False
        elif not instr.can_eliminate or any(isinstance(u.user, Instr) and u.user not in inside for u in instr.uses):
            return False
    return not node.after.phis()


def as_trace(before: Shader, after: Shader, earlier_titles: Sequence[str], titles: Sequence[str]) -> str:
    """One step, as `nir-verify` reads it. This changes the headers, so that the two dumps count as one shader."""
    for field in _IDENTIFYING_FIELDS:
        before.set_field(field, None)
        after.set_field(field, None)
    return "\n".join([*earlier_titles, "before", str(before).rstrip(), *titles, str(after)])
