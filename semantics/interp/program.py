"""A kernel made ready to run: straight runs of closures, each compiled when control first reaches it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property

from nirkit.core.ops.machine_math import mask
from nirkit.core.values.words import Scope
from nirkit.semantics.interp.accesses import compile_clear, compile_read, compile_update, compile_write
from nirkit.semantics.interp.arithmetic import compile_alu, compile_lenient, nudged
from nirkit.semantics.interp.inputs import compile_input
from nirkit.semantics.interp.machine import Effect, Fault, Invocation, Registers, Run
from nirkit.semantics.kernel.digest import digest
from nirkit.semantics.kernel.ops import Kernel, Op, Opaque, Ops, Promise, sources_of, walk
from nirkit.semantics.kernel.values import Trap, Undefined, Unrelated, decode, marked_as

_HALF_PRECISION = 1 << 13  # one unit in the last place of a half, in those of a float


@dataclass(eq=False)
class Code:
    """It ends by waiting at `wait`, by going round the loop `repeats`, or by a branch on `condition`."""

    loops: tuple[Op, ...]  # around it
    ops: Ops = field(default_factory=list)
    cost: int = 0  # in instructions of the shader
    runs: tuple[list[Run] | None, ...] = (None, None)  # plain, and lenient
    wait: Op | None = None
    repeats: Op | None = None
    condition: Op | None = None
    following: Code | None = None
    otherwise: Code | None = None


class Program:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.start = kernel, Code(())
        self.blocks_reached: set[object] = set()  # in all runs so far
        self._exits: dict[Op, Code] = {}
        self._flatten(kernel.body, self.start)

    @cached_property
    def blank(self) -> Registers:
        """Only broken SSA reads a value that has not been computed."""
        unset = Undefined()
        return [op.detail if op.kind == "constant" else unset for op in self.kernel.ops] + [unset] * len(
            self.kernel.locals
        )

    def _flatten(self, body: Ops, code: Code) -> Code:
        for op in body:
            if op.kind == "if":
                code.condition, code.following, code.otherwise = op, Code(code.loops), Code(code.loops)
                ends = [self._flatten(arm, start) for arm, start in zip(op.detail, (code.following, code.otherwise))]
                code = ends[0].following = ends[1].following = Code(code.loops)
            elif op.kind == "scope":
                self._exits[op] = Code(code.loops)
                self._flatten(op.detail, code).following = code = self._exits[op]
            elif op.kind == "loop":
                code.ops.append(op)
                code.following = Code((*code.loops, op))
                end = self._flatten(op.detail, code.following)
                end.repeats, end.following, code = op, code.following, Code(code.loops)
            elif op.kind == "leave":
                code.following, code = self._exits[op.detail], Code(code.loops)
            elif op.kind in ("lanes", "barrier"):
                if op.kind == "barrier":
                    code.ops.append(op)
                if op.kind == "lanes" or op.detail.execution not in (Scope.NONE, Scope.INVOCATION):
                    code.wait, code.following = op, Code(code.loops)
                    code = code.following
            else:
                code.ops.append(op)
                code.cost += op.detail[1] if op.kind == "block" else 0
        return code

    def compiled(self, code: Code, is_lenient: bool) -> list[Run]:
        self.blocks_reached.update(op.detail[0] for op in code.ops if op.kind == "block" and op.detail[0])
        code.ops = [op for op in code.ops if op.kind != "block"]
        runs = [self.run_of(op, is_lenient) for op in code.ops]
        code.runs = (code.runs[0], runs) if is_lenient else (runs, code.runs[1])
        return runs

    def run_of(self, op: Op, is_lenient: bool) -> Run:
        number, kind = op.number, op.kind
        if kind == "alu":
            return compile_lenient(op) if is_lenient else compile_alu(op)
        if kind in ("get", "set"):
            local = len(self.kernel.ops) + op.detail.number
            return _move(number, local) if kind == "get" else _move(local, op.args[0].number)
        if kind == "input":
            return compile_input(op, self._definition(op) if op.defined_as else None)
        run = _COMPILERS[kind](op)
        is_relaxed = kind in ("read", "write") and op.detail.is_relaxed and op.detail.base == "float"
        return _at_half_precision(op, run) if is_lenient and is_relaxed else run

    def _definition(self, op: Op) -> Callable[[Registers], int]:
        result = op.defined_as or op
        parts = sources_of([result], lambda each: each.number <= op.number)
        runs = [self.run_of(each, False) for each in parts if each.number > op.number and each.kind != "constant"]

        def define(r: Registers) -> int:
            for run in runs:
                run(r)
            value: int = r[result.number]
            return value

        return define

    def polling(self, loop: Op) -> slice | None:
        """The registers of a loop that reads what other invocations may write meanwhile."""
        return self._polling.get(loop)

    @cached_property
    def _polling(self) -> dict[Op, slice]:
        def polls(op: Op) -> bool:
            return op.kind == "update" or (op.kind == "read" and op.detail.is_coherent)

        if not any(map(polls, self.kernel.accesses)):
            return {}
        bodies = {loop: [op for op, _ in walk(loop.detail)] for loop in self.kernel.by_kind["loop"]}
        return {
            loop: slice(loop.number + 1, ops[-1].number + 1) for loop, ops in bodies.items() if any(map(polls, ops))
        }


def _move(target: int, source: int) -> Run:
    def move(r: Registers) -> None:
        r[target] = r[source]

    return move


def _giving(op: Op, value: Callable[[Registers], object]) -> Run:
    number = op.number

    def run(r: Registers) -> None:
        r[number] = value(r)

    return run


def _at_half_precision(op: Op, run: Run) -> Run:
    moved = op if op.kind == "read" else op.args[2]

    def relax(r: Registers) -> None:
        value, machine = r[moved.number], r[-1].machine
        if moved.bits == 32 and not isinstance(value, Undefined):
            if not 2.0**-14 <= abs(decode(value, "float", 32)) < 65504 and value << 1 & mask(32):
                r[moved.number] = Undefined(value)
            elif machine.options.nudges:
                r[moved.number] = nudged(machine, value, 32, _HALF_PRECISION)

    def read(r: Registers) -> None:
        run(r)
        relax(r)

    def write(r: Registers) -> None:
        value = r[moved.number]
        relax(r)
        run(r)
        r[moved.number] = value

    return read if op.kind == "read" else write


def _compile_assume(op: Op) -> Run:
    promise: Promise = op.detail
    condition = op.args[0].number

    @cache
    def is_certain() -> bool:
        parts = sources_of([op.args[0]], lambda each: each.kind != "alu")
        return not promise.is_fatal and all(each.kind in ("alu", "constant") for each in parts)

    def assume(r: Registers) -> None:
        if r[condition] and not isinstance(r[condition], Undefined):
            return
        machine = r[-1].machine
        if not r[condition]:
            shown = [decode(r[arg.number], "int", arg.bits) for arg in op.args[1:]]
            message = promise.broken.replace("{}", str(shown[0])) if shown else promise.broken
            if promise.is_fatal and machine.model is None:
                raise Trap(message)
            machine.faults.setdefault(op, Fault(message, op, bool(promise.spoiled), is_certain=is_certain()))
            if machine.options.overlooks and is_certain():
                return
        spoils = machine.options.spoils and promise.strength == "binding" and not r[condition]
        if not (machine.options.is_lenient or spoils):
            return
        for value in promise.spoiled:
            old = bits = r[value.number]
            if spoils and not isinstance(old, Undefined):  # twice would put it right again
                bits ^= mask(value.bits) >> 2 or 1
            r[value.number] = marked_as(bits, [old, r[condition]])

    return assume


def _perform(it: Invocation, op: Op, operands: list[int]) -> None:
    machine, detail = it.machine, op.detail
    if not it.is_helper:
        written = {} if detail.ends else machine.written(it, detail.reads)
        if machine.case.interface and len(machine.invocations) == 1 and not detail.ends:
            written |= machine.written(None, detail.reads)
        it.effects.append(Effect(detail.title, op, operands[: len(detail.labels)], written))
        machine.effects.append(it.effects[-1])
    it.is_helper |= bool(detail.ends)


def _compile_opaque(op: Op) -> Run:
    detail: Opaque = op.detail
    arguments = [arg.number for arg in op.args]

    def results(r: Registers) -> list[int]:
        it, operands = r[-1], [r[argument] for argument in arguments]
        machine, model, environment = it.machine, it.machine.model, it.machine.options.environment
        if detail.is_effect and not detail.is_optional:
            _perform(it, op, operands)
        found = detail.ask(environment, operands) if detail.ask and environment else None
        if found is None and detail.model:
            if model is None and detail.is_made_up:
                if op.instr and op.instr.components:
                    title = detail.title.partition(" (")[0].strip("'")
                    raise Trap(
                        f"'{title}' has no meaning here; give the case a \"model\", or nirkit.run an environment"
                    )
                return [machine.undefined(bits) for bits, _ in detail.results]
            seed, age = model.seed if model else 0, (len(it.effects), machine.changes)
            found = detail.model(digest(seed, age) if any(age) and detail.reads else seed, *operands)
        marks = [each for each in operands if isinstance(each, Undefined)]
        if detail.title in machine.options.unrelated:
            marks.append(Unrelated())
        return [marked_as(value, marks) for value in found or ()] if marks else list(found or ())

    return _giving(op, results)


_COMPILERS: dict[str, Callable[[Op], Run]] = {
    "read": compile_read,
    "write": compile_write,
    "update": compile_update,
    "clear": compile_clear,
    "assume": _compile_assume,
    "opaque": _compile_opaque,
    "pick": lambda op: _giving(op, lambda r: r[op.args[0].number][op.detail]),
    "undefined": lambda op: _giving(op, lambda r: r[-1].machine.undefined(op.bits)),
    "loop": lambda op: _giving(op, lambda r: 0),  # its register counts the iterations
    "barrier": lambda op: lambda r: r[-1].clock.fence(op.detail),
    "show": lambda op: lambda r: r[-1].show and r[-1].show(op, r),
}
