"""A whole kernel as terms: every path through its branches and loops.

A loop is either unrolled, or summarized: what changes from one iteration to the next becomes a variable, with a first
value and a next. A term with such variables stands for its value in any iteration, and after the loop for that in
the last.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from nirkit.core.ops.intrinsic import ANY_MODE
from nirkit.core.values.words import Mode
from nirkit.semantics.kernel.ops import Kernel, Kind, Local, Op, Ops, walk
from nirkit.semantics.kernel.spaces import Space
from nirkit.semantics.symbolic.memories import Address, Cell, choose_memory, common_layers, load, store
from nirkit.semantics.symbolic.operations import OPERAND, Operations, State
from nirkit.semantics.symbolic.summary import LoopSummary, LoopVariable, Summary
from nirkit.semantics.symbolic.terms import Term, Terms, Unsupported

END = "the end of the shader"
_MOST_ITERATIONS = 64
_WORK = 40  # how many times over the operations may be evaluated
_STRAIGHT = [kind for kind in get_args(Kind) if hasattr(Operations, kind)]


class Exit(NamedTuple):
    when: Term  # given that the construct was entered
    state: State


Exits = dict[Op | None, Exit]  # by the scope that is left. None is the way on.
Carried = dict[Any, dict[Cell, None] | None]  # by a key of the state: the cells of a memory, or None for the whole


class _Path:
    """A walk along constructs in a row, which gathers the ways that lead out early."""

    def __init__(self, flow: Flow) -> None:
        self.flow, self.guard, self.reach = flow, flow.guard, flow.terms.true
        self.exits: Exits = {}

    def passes(self, inner: Exits) -> bool:
        """Take in the exits of one construct. False if nothing gets past it."""
        flow, going = self.flow, inner.pop(None, None)
        for scope, (when, state) in inner.items():
            if (when := self.reach & when) is not flow.terms.false:
                self.exits[scope] = flow.joined(self.exits.get(scope), Exit(when, state))
        if going and going.when is not flow.terms.true:
            self.reach &= going.when
        if going is None or self.reach is flow.terms.false:
            return False
        flow.state, flow.guard = going.state, self.guard & self.reach
        return True


class Flow(Operations):
    """With a `bound`, no loop is summarized: one that may go on stops after so many iterations."""

    def __init__(
        self, terms: Terms, kernel: Kernel, apart: Mapping[Op, Space], *, unroll: bool, bound: int = 0
    ) -> None:
        super().__init__(terms, kernel, apart)
        self.loops: list[LoopSummary] = []
        self.ends = terms.true
        self._unroll, self._bound = unroll, bound
        self._budget = 4_000 + _WORK * len(kernel.ops)
        self._decided_exits = 0
        self._outliving = _outliving(kernel) if unroll else {}
        self._straight = {kind: getattr(type(self), kind) for kind in _STRAIGHT}  # unbound, to make no cycle

    def summary(self) -> Summary:
        """Raises `Unsupported`."""
        if not self.kernel.is_structured:
            raise Unsupported("a function has gotos")
        self.terms.allow_more()
        ending = self._body(self.kernel.body).get(None)
        self.guard, self.state = self.terms.true, ending.state if ending else self.state
        modes = {key.mode for key in self.state if isinstance(key, Space)} - {Mode.SHARED}
        self.perform(END, (), modes, ())
        return Summary(self.events, self.obligations, self.loops, self.ends, len(self.kernel.ops))

    # Joining paths

    def _entry(self, state: State, key: Any) -> Term | None:
        """What a state has for a key, even without an entry. None for a value that it does not carry."""
        if key in state:
            return state[key]
        if isinstance(key, Space):
            return self.held(state, key)
        if isinstance(key, Local):
            return None if key.is_phi else self.terms.undefined(key.bits, ("unwritten", key.number))
        return state.get(ANY_MODE, self.zero) if isinstance(key, str) else None

    def _merged(self, condition: Term, yes: State, no: State) -> State:
        merged = yes | no
        for key in merged:
            if yes.get(key) is no.get(key):
                continue
            ours, theirs = self._entry(yes, key), self._entry(no, key)
            if ours and theirs and isinstance(key, Space):
                merged[key] = choose_memory(key, condition, ours, theirs)
            elif ours and theirs:
                merged[key] = self.terms.choose(condition, ours, theirs)
        return merged

    def joined(self, earlier: Exit | None, later: Exit) -> Exit:
        if earlier is None:
            return later
        return Exit(earlier.when | later.when, self._merged(earlier.when, earlier.state, later.state))

    # Constructs

    def _body(self, body: Ops) -> Exits:
        path, values, straight = _Path(self), self.values, self._straight
        self._budget -= len(body) + 1
        if self._budget < 0:
            raise Unsupported("its calls and loops take too long to follow")
        for op in body:
            if evaluate := straight.get(op.kind):
                values[op.number] = evaluate(self, op)
            elif op.kind != "block" and not path.passes(getattr(self, f"_{op.kind}")(op)):
                return path.exits
        return path.exits | {None: Exit(path.reach, self.state)}

    def _leave(self, op: Op) -> Exits:
        for each in self._outliving.get(op.detail, ()):
            if value := self.values[each.number]:
                self.state[each] = value
        return {op.detail: Exit(self.terms.true, self.state)}

    def _scope(self, op: Op) -> Exits:
        exits = self._body(op.detail)
        left, going = exits.pop(op, None), exits.pop(None, None)
        if left is None:
            return exits | ({None: going} if going else {})
        state, rest = (self.joined(left, going) if going else left).state, self.terms.true
        for when, _ in exits.values():
            rest &= ~when
        for each in self._outliving.get(op, ()):
            self.values[each.number] = state.pop(each, None)
        return exits | {None: Exit(rest, state)}

    def _if(self, op: Op) -> Exits:
        (condition,), state, guard, false = self.arguments(op), self.state, self.guard, self.terms.false
        condition = self.fresh(1, op, OPERAND) if condition.kind == "undefined" else condition
        if (decided := self.terms.assuming(condition, guard)).kind == "constant":
            self._decided_exits += any(arm and arm[-1].kind == "leave" for arm in op.detail)
            return self._body(op.detail[not decided.detail])
        self.state, self.guard = dict(state), guard & condition
        yes = self._body(op.detail[0])
        self.state, self.guard = state, guard & ~condition
        no, exits = self._body(op.detail[1]), Exits()
        for scope, either in (yes | no).items():
            ours, theirs = yes.get(scope), no.get(scope)
            when = self.terms.choose(condition, ours.when if ours else false, theirs.when if theirs else false)
            state = self._merged(condition, ours.state, theirs.state) if ours and theirs else either.state
            exits[scope] = Exit(when, state)
        return exits

    # Loops

    def _loop(self, loop: Op) -> Exits:
        state, guard = self.state, self.guard
        exits = self._unrolled(loop) if self._unroll else None
        if exits is None:
            self.state, self.guard = state, guard
            exits = self._summarized(loop)
        return exits

    def _mark(self) -> tuple[int, int, int]:
        return len(self.events), len(self.obligations), len(self.loops)

    def _rewind(self, mark: tuple[int, int, int]) -> None:
        events, obligations, loops = mark
        del self.events[events:], self.obligations[obligations:], self.loops[loops:]

    def _unrolled(self, loop: Op) -> Exits | None:
        """None unless constants decide, within a few iterations, that it ends."""
        mark, path = self._mark(), _Path(self)
        self.state = dict(self.state)
        for count in range(1, _MOST_ITERATIONS + 1):
            decided = self._decided_exits
            if not path.passes(self._body(loop.detail)):
                return path.exits
            if self._decided_exits == decided and count >= self._bound:
                break
        if self._bound:
            self.ends &= ~self.guard
            return path.exits
        self._rewind(mark)
        return None

    def _summarized(self, loop: Op) -> Exits:
        """Take all to be the same in every iteration, and try again with a variable for whatever is not."""
        terms, entry, guard, outer = self.terms, self.state, self.guard, self.iterations
        mark, position, count = self._mark(), len(self.loops), None
        # A phi nearly always changes, which saves a try.
        carried: Carried = {key: None for key in entry if isinstance(key, Local) and key.is_phi and not self._unroll}
        count = terms.fresh(32, "variable") if carried else None
        while True:
            self._rewind(mark)
            start, variables = self._with_variables(entry, carried)
            self.state, self.guard, self.iterations = dict(start), guard, (*outer, count) if count else outer
            exits = self._body(loop.detail)
            self.iterations, again = outer, exits.pop(None, None)
            if again is None or again.when is terms.false:
                if count is None:
                    return exits
                if len(variables) > sum(isinstance(key, Local) and key.is_phi for key in carried):
                    raise Unsupported("a loop repeats only on some views of it")
                carried, count = {}, None
            elif not self._widen(carried, start, again) and count:
                break
            else:
                count = terms.fresh(32, "variable")
        summary = [LoopVariable(count, self.zero, count + 1)]
        for (key, cell), variable in variables.items():
            first, following = (self._part(state, key, cell) for state in (entry, again.state))
            summary.append(LoopVariable(variable, first, terms.assuming(following, again.when)))
        self.loops.insert(position, LoopSummary(guard, again.when, summary, len(outer)))
        return exits

    def _part(self, state: State, key: Any, cell: Cell | None) -> Term:
        whole = self._entry(state, key) or self.fresh(key.bits)
        return whole if cell is None else load(whole, self._cell_address(cell), cell[1], False)

    def _cell_address(self, cell: Cell) -> Address:
        return Address(self.zero, self.terms.constant(cell[0], 32))

    def _with_variables(self, entry: State, carried: Carried) -> tuple[State, dict[tuple[Any, Cell | None], Term]]:
        start, variables = dict(entry), {}
        for key, cells in carried.items():
            start[key] = self._part(entry, key, None)
            for cell in [None] if cells is None else cells:
                variable = self.terms.fresh(cell[1] if cell else start[key].bits, "variable")
                start[key] = store(start[key], self._cell_address(cell), variable) if cell else variable
                variables[key, cell] = variable
        return start, variables

    def _widen(self, carried: Carried, start: State, again: Exit) -> bool:
        """Add what an iteration changes. False if there is nothing to add."""
        size, zero = _size(carried), self.zero
        for key in start | again.state:
            first, following = self._entry(start, key), self._entry(again.state, key)
            if not (first and following) or carried.get(key, ()) is None:
                continue
            following = self.terms.assuming(following, again.when)
            if following is first:
                continue
            is_own = isinstance(key, Space) and not key.is_concurrent
            layers = common_layers(first, following) if is_own else None
            if layers is None or (layers[0].region, layers[0].anchor) != (zero, zero):
                carried[key] = None
                continue
            for cell in layers[0].cells | layers[1].cells:
                old, new = (self.terms.assuming(layer.value(cell, False), again.when) for layer in layers)
                if old is not new:
                    carried[key] = {**(carried.get(key) or {}), cell: None}
        return _size(carried) != size


def _size(carried: Carried) -> list[int]:
    return [-1 if cells is None else len(cells) for cells in carried.values()]


def _outliving(kernel: Kernel) -> dict[Op, list[Op]]:
    """By the scope around each loop: the values that the loop computes, and that are used after it."""
    last_use = {arg: op.number for op in kernel.ops for arg in op.args}
    found = {}
    for scope in kernel.by_kind["scope"]:
        if scope.detail and scope.detail[0].kind == "loop":
            inside = [op for op, _ in walk(scope.detail)]
            found[scope] = [op for op in inside if last_use.get(op, 0) > inside[-1].number]
    return found
