"""Steering inputs to the side of a comparison that seeded cases seldom take, as in `abs(x - expected) < 0.05`.

A run notes how each number came from the inputs. From a comparison, the wanted value is then passed back through the
arithmetic to one input, with all else kept as it was.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from nirkit.core.diagnostics import NirError
from nirkit.core.numbers import as_float, pattern_of
from nirkit.core.ops.machine_math import SMALLEST_NORMAL, mask
from nirkit.semantics.interp.arithmetic import function_of
from nirkit.semantics.interp.case import read_case
from nirkit.semantics.interp.machine import Registers, Run
from nirkit.semantics.interp.program import Program
from nirkit.semantics.kernel.ops import Op
from nirkit.semantics.kernel.values import Undefined
from nirkit.semantics.verify.cases import Cases, with_values
from nirkit.semantics.verify.trials import Source, Trials

_SEEDS, _ROUNDS = (0, 2, 3), 4
_MOST_INVOCATIONS, _EFFORT, _MOST_REFUSALS = 8, 40, 2
_DEEPEST, _MOST_NOTED = 12, 200


class _Noted(int):
    """An input at `place`, or what `op` made of some numbers. `depth` counts the steps to the nearest input."""

    place = ""
    depth = 0
    op: Op
    sources: Sequence[int] = ()


class _Noting(Program):
    def __init__(self, plain: Program) -> None:
        super().__init__(plain.kernel)
        self.tests: list[_Noted] = []

    def run_of(self, op: Op, is_lenient: bool) -> Run:
        run, tests = super().run_of(op, is_lenient), self.tests

        def noting_input(r: Registers) -> None:
            model = r[-1].machine.model
            model.last = ""
            run(r)
            if type(r[op.number]) is int and model.inputs.get(model.last) == r[op.number] and not op.defined_as:
                r[op.number] = _Noted(r[op.number])
                r[op.number].place = model.last

        def noting_result(r: Registers) -> None:
            run(r)
            sources = [r[arg.number] for arg in op.args]
            depths = [each.depth for each in sources if type(each) is _Noted]
            if depths and min(depths) < _DEEPEST and not isinstance(r[op.number], Undefined):
                noted = r[op.number] = _Noted(r[op.number])
                noted.op, noted.sources, noted.depth = op, sources, min(depths) + 1
                if _is_test(op) and len(tests) < _MOST_NOTED:
                    tests.append(noted)

        if op.kind == "alu" and not op.detail.op.is_boolean_select:
            return noting_result
        return noting_input if op.kind in ("input", "read") else run


def _is_test(op: Op) -> bool:
    return op.kind == "alu" and op.detail.op.output.base == "bool" and op.args[0].bits > 1 and op.detail.op.doc != ""


def _guesses(wanted: int, others: Sequence[int], bits: int, is_float: bool) -> Iterator[int]:
    """At an operand, from the result and the other operands."""
    if not is_float:
        yield from (wanted, -wanted, ~wanted)
        for other in others:
            yield from (other, other - 1, other + 1, wanted - other, wanted + other, other - wanted, wanted ^ other)
            yield from (wanted // other if other else 0, wanted << other % bits, wanted >> other % bits, wanted * other)
        return
    goal, numbers = as_float(wanted & mask(bits), bits), [as_float(other & mask(bits), bits) for other in others]
    guesses = [goal, -goal, 0.0, goal * goal]
    for x in numbers:
        guesses += [x / 2, x * 2, x, x + 1, x - 1, goal - x, goal + x, x - goal]
        guesses += [(goal - addend) / x for addend in (0.0, *numbers) if x]
    usable = (guess for guess in guesses if guess == 0 or SMALLEST_NORMAL[bits] <= abs(guess) < math.inf)
    yield from (pattern_of(guess, bits) for guess in usable)


def _distance(op: Op, value: int, wanted: int) -> float:
    if op.detail.op.output.base != "float":
        return 0.0 if value == wanted else math.inf
    goal = as_float(wanted, op.bits)
    return abs(as_float(value, op.bits) - goal) / (abs(goal) + 1e-3)


def _steer(number: _Noted, wanted: int, values: dict[str, int], budget: list[int]) -> bool:
    """Set one input that `values` lacks, so that the number comes close to what is wanted."""
    if number.place:
        return number.place not in values and values.setdefault(number.place, wanted) == wanted
    op, sources = number.op, number.sources
    compute, kinds = function_of(op.detail), [kind for kind in op.detail.op.inputs for _ in range(kind.components or 1)]
    movable = [(source.depth, -at, source) for at, source in enumerate(sources) if type(source) is _Noted]
    for _, position, source in sorted(movable):
        at, bits = -position, op.args[-position].bits
        budget[0] -= 1
        for guess in (
            _guesses(wanted, [*sources[:at], *sources[at + 1 :]], bits, kinds[at].base == "float")
            if budget[0] > 0
            else ()
        ):
            if _distance(op, compute(*sources[:at], guess & mask(bits), *sources[at + 1 :]), wanted) < 1e-3:
                if _steer(source, guess & mask(bits), values, budget):
                    return True
                break
    return False


def steered(trials: Trials, cases: Cases) -> Iterator[Source]:
    """Each round keeps the inputs that earlier ones set, so that it gets past one more test of a chain."""
    if not any(map(_is_test, trials.before.kernel.by_kind["alu"])):
        return
    program, taken = _Noting(trials.before), Counter[tuple[Op, bool]]()
    refused = Counter[Op]()  # in this round: other invocations and iterations would mostly fare alike

    def tests_in(case: Source) -> list[_Noted]:
        program.tests.clear()
        with suppress(NirError):
            trials.run(program, read_case(case), trials.steps, remembers=False)
        return [*program.tests]

    def flips(test: _Noted, values: dict[str, int]) -> bool:
        if refused[test.op] >= _MOST_REFUSALS:
            return False
        is_granted = _steer(test, 0 if test else mask(test.op.bits), values, [_EFFORT])
        refused[test.op] += not is_granted
        return is_granted

    seeded = (cases.seeded(seed) for seed in _SEEDS)
    starts = [(case, tests_in(case)) for case in seeded if len(case.get("invocations", ())) <= _MOST_INVOCATIONS]
    taken.update((test.op, bool(test)) for _, tests in starts for test in tests)
    for case, tests in starts[:2]:
        values: dict[str, int] = {}
        for _ in range(_ROUNDS):
            refused.clear()
            wishes = [test for test in tests if taken[test.op, not test] <= taken[test.op, bool(test)] / 2]
            granted = [test for test in wishes if flips(test, values)]
            if not granted:
                break
            yield (case := with_values(case, values))
            tests = tests_in(case)
