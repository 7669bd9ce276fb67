"""Building a function's body from the tree of its control flow."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import reduce

from nirkit import Builder, Hint, Instr, Loop, Variable, repair_ssa
from nirkit.plugins.spirv.reader import memory
from nirkit.plugins.spirv.reader.binary import Instruction, Refusal
from nirkit.plugins.spirv.reader.instructions import translate
from nirkit.plugins.spirv.reader.module import BasicBlock
from nirkit.plugins.spirv.reader.structure import (
    Case,
    Choice,
    FallThrough,
    Leave,
    Repeat,
    Scope,
    Step,
    Structure,
    Switch,
)
from nirkit.plugins.spirv.reader.translator import Translator
from nirkit.plugins.spirv.reader.values import Pointer

_LONGEST_CHAIN = 16


@dataclass(eq=False)
class _OpenLoop:
    construct: Scope | Repeat
    node: Loop
    passing: dict[Scope | Repeat, Variable] = field(default_factory=dict)  # the flags of jumps that go farther out


class BodyBuilder:
    """As in Mesa's reading, each phi is a variable, which the blocks before it store to."""

    def __init__(self, t: Translator, blocks: dict[int, BasicBlock]) -> None:
        self._t, self._blocks = t, blocks
        self._types = {i.result: i.type for block in blocks.values() for i in (*block.phis, *block.code)}
        self._structure = Structure(blocks, self._selector_words)
        self._loops: list[_OpenLoop] = []
        self._flags: dict[Scope | Repeat | Case, Variable] = {}
        self._phis: dict[int, Pointer] = {}
        self._phi_sources: dict[int, dict[int, int]] = {}
        self._dominators: dict[int, int] = {}  # a bit for each block
        self._built = 0
        self._has_new_paths = False  # that never run, but along which a definition may not reach its uses

    def build(self) -> None:
        self._steps(self._structure.steps)
        if self._has_new_paths:
            repair_ssa(self._t.b.function)

    def _selector_words(self, switch: Instruction) -> int:
        self._t.start(switch)
        selector = switch.operands[0]
        type = self._t.type(self._types[selector]) if selector in self._types else self._t.type_of(selector)
        return 2 if type.bits == 64 else 1

    def _steps(self, steps: list[Step]) -> None:
        b = self._t.b
        for step in steps:
            match step:
                case BasicBlock():
                    self._block(step)
                case Choice():
                    with b.if_(self._t.scalar(step.branch.operands[0], "bool"), step.hint) as node:
                        self._steps(step.then)
                    with b.else_(node):
                        self._steps(step.otherwise)
                case Scope() if step.continues or not step.is_left_early:
                    self._steps(step.body)
                case Scope() | Repeat():
                    self._loop(step)
                case Switch():
                    self._switch(step)
                case Leave():
                    self._leave(step.construct)
                case FallThrough() if step.case in self._flags:
                    b.store(self._flags[step.case], True)

    def _block(self, block: BasicBlock) -> None:
        t = self._t
        self._built += 1
        t.block_bit = 1 << self._built
        t.dominators = self._dominators.pop(block.label, 1) | t.block_bit
        for phi in block.phis:
            t.start(phi)
            t.define(phi, memory.load(t, self._phi_variable(phi)))
        *code, terminator = block.code
        for instruction in code:
            translate(t, instruction)
        successors = self._structure.successors[block.label]
        for label in dict.fromkeys(successors):
            # Blocks come in an order where only a loop's header has predecessors after it, and it dominates those.
            self._dominators[label] = self._dominators.get(label, -1) & t.dominators
            for phi in self._blocks[label].phis:
                self._store_phi_source(phi, block.label)
        if successors:
            t.start(terminator)
        else:
            translate(t, terminator)
            self._has_new_paths |= t.b.block.jump is None

    def _phi_variable(self, phi: Instruction) -> Pointer:
        if phi.result not in self._phis:
            self._phis[phi.result] = self._t.temporary(
                self._t.context.name_of(phi.result) or "phi", self._t.type(phi.type)
            )
            self._phi_sources[phi.result] = dict(zip(phi.operands[1::2], phi.operands[::2]))
        return self._phis[phi.result]

    def _store_phi_source(self, phi: Instruction, predecessor: int) -> None:
        """A store for an edge that is then not taken does no harm, since every way into the block stores."""
        self._t.start(phi)
        variable, source = self._phi_variable(phi), self._phi_sources[phi.result].get(predecessor)
        if source is None:
            raise Refusal(f"there is no value for the predecessor %{predecessor}")
        memory.store(self._t, variable, self._t.value(source, variable.type))

    def _loop(self, construct: Scope | Repeat) -> None:
        b = self._t.b
        latch = construct.latch if isinstance(construct, Repeat) else []
        with b.loop(construct.hint if isinstance(construct, Repeat) else "", continue_construct=bool(latch)) as node:
            self._loops.append(_OpenLoop(construct, node))
            self._steps(construct.body)
            if isinstance(construct, Scope) and not b.block.jump:
                b.jump("break")
        if latch:
            with b.continue_construct(node):
                self._steps(latch)
        for target, flag in self._loops.pop().passing.items():
            self._has_new_paths = True
            Builder(before=node).store(flag, False)
            with b.if_(b.load(flag)):
                self._leave(target, flag)

    def _leave(self, target: Scope | Repeat, raised: Variable | None = None) -> None:
        """A jump leaves one loop. To go farther it raises a flag, which is tested after each loop on the way."""
        b, innermost = self._t.b, self._loops[-1]
        if target is innermost.construct:
            b.jump("break")
        elif isinstance(target, Scope) and target.continues is innermost.construct:
            b.jump("continue")
        else:
            if target not in self._flags:
                self._flags[target] = b.function.add_local("leaving", "bool")
            innermost.passing[target] = self._flags[target]
            if not raised:
                b.store(self._flags[target], True)
            b.jump("break")

    def _switch(self, switch: Switch) -> None:
        """Nested `if`s with the hint `case`, from which the writer makes a switch again."""
        self._has_new_paths = True
        runs: list[list[Case]] = []  # of cases that fall into each other
        for case in switch.cases:
            if not case.is_fallen_into:
                runs.append([])
            runs[-1].append(case)
        default = next((run for run in runs if any(case.is_default for case in run)), [])
        others = [run for run in runs if run is not default]
        handled = {literal for case in switch.cases for literal in case.literals}
        if default and (skipping := [literal for literal in switch.literals if literal not in handled]):
            others.append([Case(skipping, is_default=False)])
        self._choose(self._t.b.value(self._t.scalar(switch.branch.operands[0], "int")), [*others, default])

    def _choose(self, selector: Instr, runs: list[list[Case]]) -> None:
        """The last run is for any other value. Many are halved, so that they do not nest deeply."""
        b = self._t.b
        if len(runs) == 1:
            self._run(selector, runs[0])
            return
        count = 1 if len(runs) <= _LONGEST_CHAIN else len(runs) // 2
        with b.if_(self._is_among(selector, [case for run in runs[:count] for case in run]), Hint.CASE) as node:
            self._choose(selector, runs[:count])
        with b.else_(node):
            self._choose(selector, runs[count:])

    def _is_among(self, selector: Instr, cases: list[Case]) -> Instr:
        b = self._t.b
        literals = [literal % (1 << selector.bits) for case in cases for literal in case.literals]
        tests: list[Instr] = [b.ieq(selector, literal) for literal in literals]
        return reduce(b.ior, tests) if tests else b.const(False)

    def _run(self, selector: Instr, run: list[Case]) -> None:
        """Cases that fall into each other, of which one is known to be picked. A flag tells of an unsure fall."""
        b = self._t.b
        always_falls = all(case.always_falls for case in run[:-1])
        if not always_falls:
            for case in run[1:]:
                self._flags[case] = b.function.add_local("fall_through", "bool")
                b.store(self._flags[case], False)
        for position, case in enumerate(run):
            entries = run[: position + 1] if always_falls else [case]
            if len(entries) == len(run):
                self._steps(case.body)
                continue
            if any(entry.is_default for entry in entries):
                runs = b.value(b.inot(self._is_among(selector, [other for other in run if other not in entries])))
            else:
                runs = self._is_among(selector, entries)
            with b.if_(b.ior(runs, b.load(self._flags[case])) if case in self._flags else runs):
                self._steps(case.body)
