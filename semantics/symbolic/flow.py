"""A whole shader as terms: every path through its branches, calls and loops.

A loop is either unrolled, or summarized: what changes from round to round becomes a variable, with a first value and a
next. A term with such variables stands for its value in any round, and after the loop for that in the last.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from nirkit.core.ir.control import Block, Body, If, Loop
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Call, Jump, Phi
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.variable import Constant, Variable
from nirkit.core.ops.intrinsic import ANY_MEMORY, ANY_MODE, NO_MEMORY, REGISTERS
from nirkit.core.values.words import Mode
from nirkit.semantics.interface.places import Interface
from nirkit.semantics.symbolic.instructions import Instructions, Values
from nirkit.semantics.symbolic.memories import Address, Cell, Space, choose_memory, common_layers, load, store
from nirkit.semantics.symbolic.state import State, initial
from nirkit.semantics.symbolic.terms import Term, Terms, Unsupported

END = "the end of the shader"
_NEXT = "next"  # the way out of a node that is no jump
_MOST_ROUNDS = 64
_WORK = 40  # how many times over the instructions may be evaluated
_DEEPEST_CALL = 32


class Exit(NamedTuple):
    when: Term  # given that the node was entered
    state: State


Exits = dict[str, Exit]  # by the kind of jump


class LoopVariable(NamedTuple):
    term: Term
    first: Term
    next: Term


class LoopSummary(NamedTuple):
    entered: Term
    repeats: Term
    variables: list[LoopVariable]
    depth: int  # how many loops are around it


class _Path:
    """A walk along nodes in a row, which gathers the ways that lead out early."""

    def __init__(self, flow: Flow) -> None:
        self.flow, self.guard, self.reach = flow, flow.guard, flow.terms.true
        self.exits: Exits = {}

    def passes(self, inner: Exits, onward: str = _NEXT) -> bool:
        """Take in the exits of one node. False if nothing gets past it."""
        flow, going = self.flow, inner.pop(onward, None)
        for kind, (when, state) in inner.items():
            if (when := self.reach & when) is not flow.terms.false:
                self.exits[kind] = flow.joined(self.exits.get(kind), Exit(when, state))
        if going and going.when is not flow.terms.true:
            self.reach &= going.when
        if going is None or self.reach is flow.terms.false:
            return False
        flow.state, flow.guard = going.state, self.guard & self.reach
        return True


class Flow(Instructions):
    """Evaluates a shader. With a `bound`, no loop is summarized: one that may go on stops after so many rounds.

    Raises `Unsupported`.
    """

    def __init__(
        self,
        terms: Terms,
        shader: Shader,
        interface: Interface,
        restricted: frozenset[int],
        *,
        unroll: bool,
        bound: int = 0,
        picks_zero: bool = False,
    ) -> None:
        super().__init__(terms, shader, interface, restricted, picks_zero)
        self.loops: list[LoopSummary] = []
        self.ends = terms.true  # whether each loop keeps to the bound
        self._unroll, self._bound = unroll, bound
        self._budget = 2_000 + _WORK * shader.instruction_count()
        self._decided_exits = 0
        self._calls: list[Function] = []
        entry = shader.entrypoint
        if entry is None:
            raise Unsupported("it has no function to run")
        self._initialize_outputs([*shader.variables, *entry.locals])
        path = _Path(self)
        if all(path.passes(self._call(function, [])) for function in filter(None, (entry.preamble, entry))):
            path.exits[_NEXT] = Exit(path.reach, self.state)
        ending = self._any(path.exits.values())
        self.guard, self.state = terms.true, ending.state if ending else self.state
        self.happen(END, (), ANY_MEMORY, NO_MEMORY)
        self.check()

    def check(self) -> None:
        self.places.check({space for space, _ in self.stores})

    def _initialize_outputs(self, variables: list[Variable]) -> None:
        for variable in variables:
            if variable.mode == Mode.SHADER_OUT and isinstance(variable.initial, tuple | str):
                self._initialize(variable, variable.initial)

    def _initialize(self, output: Variable, initial: Constant | str) -> None:
        whole = self.places.of_variable(output)
        try:
            cells = list(self.places.constants(whole, initial))
        except Unsupported:  # it is then an effect of its own, which only the same declaration has
            name = ("initializer", whole.space, output.type, repr(initial))
            self.happen(name, whole.address, NO_MEMORY, frozenset({Mode.SHADER_OUT}))
            return
        for place, value in cells:
            self.store(place, value)

    # Joining paths

    def held(self, state: State, key: Any) -> Term | None:
        """What a state has for a key, even without an entry. None for a value that it does not carry."""
        if key in state:
            return state[key]
        if isinstance(key, Space):
            return initial(self.places, state, key)
        return state.get(ANY_MODE, self.places.zero) if isinstance(key, str) else None

    def _merged(self, condition: Term, yes: State, no: State) -> State:
        merged = yes | no
        for key in merged:
            if yes.get(key) is no.get(key):
                continue
            ours, theirs = self.held(yes, key), self.held(no, key)
            if ours and theirs:
                is_memory = isinstance(key, Space)
                merged[key] = (
                    choose_memory(key, condition, ours, theirs)
                    if is_memory
                    else self.terms.choose(condition, ours, theirs)
                )
        return merged

    def joined(self, earlier: Exit | None, later: Exit) -> Exit:
        if earlier is None:
            return later
        return Exit(earlier.when | later.when, self._merged(earlier.when, earlier.state, later.state))

    def _any(self, exits: Iterable[Exit | None]) -> Exit | None:
        found = None
        for each in filter(None, exits):
            found = self.joined(found, each)
        return found

    # Nodes

    def _body(self, body: Body) -> Exits:
        path = _Path(self)
        for node in body:
            if isinstance(node, Block):
                goes_on = self._block(node, path)
            else:
                goes_on = path.passes(self._if(node) if isinstance(node, If) else self._loop(node))  # type: ignore[arg-type]
            if not goes_on:
                return path.exits
        return path.exits | {_NEXT: Exit(path.reach, self.state)}

    def _block(self, block: Block, path: _Path) -> bool:
        values, instructions = self.values, block.snapshot()
        self._budget -= len(instructions) + 1
        if self._budget < 0:
            raise Unsupported("its calls and loops take too long to follow")
        for instr in instructions:
            if isinstance(instr, Phi):
                values[instr] = tuple([self.state.pop((instr, at)) for at in range(instr.components)])
            elif isinstance(instr, Jump):
                break
            elif isinstance(instr, Call) and instr.is_direct and instr.callee and instr.callee.has_body:
                if not path.passes(self._call(instr.callee, self.sources(instr))):
                    return False
            elif isinstance(instr, IntrinsicCall) and instr.op.ends:
                if not path.passes(self._discard(instr)):
                    return False
            else:
                values[instr] = self.value_of(instr)
        for phi, source in block.outgoing.items():
            self._carry(phi, values[source.value])
        jump = block.jump
        if jump and jump.opcode == "abort":
            self.happen(jump.opcode, (), ANY_MEMORY, NO_MEMORY)
        if jump and jump.opcode == "break" and self._unroll and (loop := block.enclosing_loop):
            for instr in loop.function.analysis(_escaping)[loop]:
                self._carry(instr, values.get(instr, ()))
        return jump is None or path.passes({jump.opcode: Exit(self.terms.true, self.state)})

    def _carry(self, instr: Instr, value: tuple[Term, ...]) -> None:
        self.state.update(((instr, at), term) for at, term in enumerate(value))

    def _either(self, condition: Term, yes: Exits, no: Exits) -> Exits:
        false, exits = self.terms.false, {}
        for kind in yes | no:
            ours, theirs = yes.get(kind), no.get(kind)
            when = self.terms.choose(condition, ours.when if ours else false, theirs.when if theirs else false)
            state = self._merged(condition, ours.state, theirs.state) if ours and theirs else (yes | no)[kind].state
            exits[kind] = Exit(when, state)
        return exits

    def _condition(self, value: Instr) -> Term:
        condition = self.terms.nonzero(self.values[value][0])
        decided = self.terms.assuming(condition, self.guard)
        return decided if decided.kind == "constant" else condition

    def _if(self, node: If) -> Exits:
        condition, state, guard = self._condition(node.condition.value), self.state, self.guard
        if condition.kind == "constant":
            self._decided_exits += any(body.last.jump for body in node.bodies)
            return self._body(node.then_body if condition.detail else node.else_body)
        self.state, self.guard = dict(state), guard & condition
        yes = self._body(node.then_body)
        self.state, self.guard = state, guard & ~condition
        return self._either(condition, yes, self._body(node.else_body))

    def _discard(self, instr: IntrinsicCall) -> Exits:
        true, state = self.terms.true, self.state
        condition = self._condition(instr.sources[0].value) if instr.sources else true
        if condition is self.terms.false:
            return {_NEXT: Exit(true, state)}
        self.state, self.guard = dict(state), self.guard & condition
        self.happen(instr.op.ends, (), frozenset({Mode.SSBO}), NO_MEMORY)
        taken = {"halt" if instr.op.ends == "terminate" else _NEXT: Exit(true, self.state)}
        return taken if condition is true else self._either(condition, taken, {_NEXT: Exit(true, state)})

    def _call(self, function: Function, arguments: list[tuple[Term, ...]]) -> Exits:
        if not function.structured or function in self._calls or len(self._calls) > _DEEPEST_CALL:
            raise Unsupported("a function has gotos, or calls itself")
        caller, self.values, self.arguments = (self.values, self.arguments), Values(), arguments
        self._calls.append(function)
        exits = self._body(function.body)
        self._calls.pop()
        self.values, self.arguments = caller
        if returned := self._any([exits.pop("return", None), exits.pop(_NEXT, None)]):
            for key in [key for key in returned.state if _belongs_to(key, function)]:
                del returned.state[key]
            exits[_NEXT] = Exit(self._none_of(exits), returned.state)
        return exits

    def _none_of(self, exits: Exits) -> Term:
        rest = self.terms.true
        for when, _ in exits.values():
            rest &= ~when
        return rest

    # Loops

    def _round(self, loop: Loop) -> Exits:
        """One round. The way on to the next is `continue`."""
        guard, exits = self.guard, self._body(loop.body)
        if again := self._any([exits.pop("continue", None), exits.pop(_NEXT, None)]):
            exits["continue"] = again
        if not (again and loop.continue_body):
            return exits
        self.guard = guard
        path = _Path(self)
        if path.passes(exits, "continue") and path.passes(self._body(loop.continue_body)):
            path.exits["continue"] = Exit(path.reach, self.state)
        return path.exits

    def _loop(self, loop: Loop) -> Exits:
        state, guard = self.state, self.guard
        exits = self._unrolled(loop) if self._unroll else None
        if exits is None:
            self.state, self.guard = state, guard
            exits = self._summarized(loop)
        if left := exits.pop("break", None):
            exits[_NEXT] = Exit(self._none_of(exits), left.state)
            for instr in loop.function.analysis(_escaping)[loop] if self._unroll else ():
                if (instr, 0) in left.state:
                    value = tuple([left.state.pop((instr, at)) for at in range(instr.components)])
                    if value != self.values[instr]:
                        self.forget_pointer(instr)
                    self.values[instr] = value
        return exits

    def _mark(self) -> tuple[int, int, int]:
        return len(self.events), len(self.risks), len(self.loops)

    def _rewind(self, mark: tuple[int, int, int]) -> None:
        events, risks, loops = mark
        del self.events[events:], self.risks[risks:], self.loops[loops:]

    def _unrolled(self, loop: Loop) -> Exits | None:
        """None unless constants decide, within a few rounds, that it ends."""
        mark, path = self._mark(), _Path(self)
        self.state = dict(self.state)
        for count in range(1, _MOST_ROUNDS + 1):
            decided = self._decided_exits
            if not path.passes(self._round(loop), "continue"):
                return path.exits
            if self._decided_exits == decided and count >= self._bound:
                break
        if self._bound:
            self.ends &= ~self.guard
            return path.exits
        self._rewind(mark)
        return None

    def _summarized(self, loop: Loop) -> Exits:
        """Take all to be the same in every round, and try again with a variable for whatever is not."""
        terms, entry, guard, rounds = self.terms, self.state, self.guard, self.rounds
        mark, position = self._mark(), len(self.loops)
        carried: dict[Any, dict[Cell, None] | None] = {}  # the cells of a memory, or None for the whole
        count = None
        while True:
            self._rewind(mark)
            start, variables = self._with_variables(entry, carried)
            self.state, self.guard, self.rounds = dict(start), guard, (*rounds, count) if count else rounds
            exits = self._round(loop)
            self.rounds, again = rounds, exits.pop("continue", None)
            if again is None or again.when is terms.false:
                if count:
                    raise Unsupported("a loop repeats only on some views of it")
                return exits
            if not self._widen(carried, start, again) and count:
                break
            count = terms.fresh(32, "variable")
        summary = [LoopVariable(count, self.places.zero, count + 1)]
        for (key, cell), variable in variables.items():
            first, following = (self._part(state, key, cell) for state in (entry, again.state))
            summary.append(LoopVariable(variable, first, terms.assuming(following, again.when)))
        self.loops.insert(position, LoopSummary(guard, again.when, summary, len(rounds)))
        return exits

    def _part(self, state: State, key: Any, cell: Cell | None) -> Term:
        whole = self.held(state, key)
        assert whole
        return whole if cell is None else load(whole, self._cell_address(cell), cell[1], False)

    def _cell_address(self, cell: Cell) -> Address:
        return Address(self.places.zero, self.terms.constant(cell[0], 32))

    def _with_variables(
        self, entry: State, carried: dict[Any, dict[Cell, None] | None]
    ) -> tuple[State, dict[tuple[Any, Cell | None], Term]]:
        start, variables = dict(entry), {}
        for key, cells in carried.items():
            start[key] = self._part(entry, key, None)
            for cell in [None] if cells is None else cells:
                variable = self.terms.fresh(cell[1] if cell else start[key].bits, "variable")
                start[key] = store(start[key], self._cell_address(cell), variable) if cell else variable
                variables[key, cell] = variable
        return start, variables

    def _widen(self, carried: dict[Any, dict[Cell, None] | None], start: State, again: Exit) -> bool:
        """Add what a round changes. False if there is nothing to add."""
        size, zero = _size(carried), self.places.zero
        for key in start | again.state:
            first, following = self.held(start, key), self.held(again.state, key)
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


def _size(carried: dict[Any, dict[Cell, None] | None]) -> list[int]:
    return [-1 if cells is None else len(cells) for cells in carried.values()]


def _belongs_to(key: object, function: Function) -> bool:
    if not isinstance(key, Space):
        return False
    if key.mode == REGISTERS:
        return isinstance(key.name, Instr) and key.name.function is function
    return key.mode == Mode.FUNCTION_TEMP and key.name in function.analysis(_locals)


def _locals(function: Function) -> frozenset[Variable]:
    return frozenset(function.locals)


def _escaping(function: Function) -> dict[Loop, list[Instr]]:
    """The values that each loop computes, and that are used after it."""
    found = {}
    for loop in function.loops():
        inside = set(loop.blocks())
        found[loop] = [instr for instr in loop.instructions() if any(use.block not in inside for use in instr.uses)]
    return found
