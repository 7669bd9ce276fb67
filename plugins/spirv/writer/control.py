"""From `if`s, loops and phis to blocks."""

from __future__ import annotations

from itertools import pairwise

from nirkit import Block, Body, If, Instr, Jump, Loop, Phi
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.writer import pointers
from nirkit.plugins.spirv.writer.assembly import Op, Operand, blaming, word
from nirkit.plugins.spirv.writer.emitter import Emitter
from nirkit.plugins.spirv.writer.instructions import position_of, translate
from nirkit.plugins.spirv.writer.kinds import INTEGER
from nirkit.plugins.spirv.writer.switches import Switch, switch_at
from nirkit.plugins.spirv.writer.types import words_of

_SELECTION_HINTS = vocabulary.inverted(vocabulary.SELECTION_HINTS)
_LOOP_HINTS = vocabulary.inverted(vocabulary.LOOP_HINTS)
_LEAVING = vocabulary.words("break continue return halt terminate terminate_if discard discard_if")


class _Join:
    """A block that several edges may lead to, with the phis that are to stand at its start."""

    def __init__(self, e: Emitter, phis: list[Phi]) -> None:
        self._e = e
        self.label = Op("OpLabel")
        self.is_reached = False
        self.phis = {phi: Op("OpPhi", self._type(phi), is_pure=True) for phi in phis}

    def _type(self, phi: Phi) -> Op:
        e = self._e
        with blaming(phi):
            return pointers.type_of_choice(e, phi) if phi in e.pointers else e.types.numeric(e.shape(phi))

    def arrive(self, predecessor: Block, *inner: Block) -> Op:
        """Note an edge from the open block, which stands for `predecessor`, and return where it must branch to.

        From a case of a switch, the way there leads through the phis after each `inner` block, from the last.
        """
        e = self._e
        assert e.block
        for phi, op in self.phis.items():
            source = phi.source_from(predecessor).value
            for outer, block in pairwise((predecessor, *inner)):
                if isinstance(source, Phi) and source.block is outer:
                    source = source.source_from(block).value
            with blaming(phi):
                if phi in e.pointers:
                    value = pointers.pointer_value(e, source, op.type)
                else:
                    value = e.value(source, op.shape.kind)
            op.operands += [value, e.block]
        self.is_reached = True
        return self.label

    def start(self) -> None:
        self._e.start(self.label)
        if not self.is_reached:
            self._e.end("OpUnreachable")
            return
        self._e.code += self.phis.values()
        self._e.results.update(self.phis.items())


class BodyWriter:
    def __init__(self, e: Emitter) -> None:
        self._e = e
        self._exits: list[dict[str, _Join]] = []  # of the open loops, by the kind of jump
        self._is_in_switch = False  # one that `continue` leaves, which it could not from another inside it

    def write(self) -> None:
        self._e.start(Op("OpLabel"))
        self._body(self._e.function.body)
        if self._e.block:
            self._e.end("OpReturn")

    def _body(self, body: Body) -> None:
        """What follows a terminator cannot run, and is left out."""
        for node in body:
            if self._e.block is None:
                return
            if isinstance(node, Block):
                self._block(node)
            elif isinstance(node, If):
                self._if(node)
            elif isinstance(node, Loop):
                self._loop(node)

    def _nested(self, body: Body, join: _Join, *exits: Block) -> None:
        with self._e.branch():
            self._body(body)
            if self._e.block:
                self._e.end("OpBranch", join.arrive(*exits or [body.last]))

    def _block(self, block: Block) -> None:
        e = self._e
        for instr in block:
            if e.block is None:
                return
            if isinstance(instr, Jump):
                e.position = position_of(instr)
            if instr.opcode in ("break", "continue"):
                e.end("OpBranch", self._exits[-1][instr.opcode].arrive(block))
            elif instr.opcode in ("return", "halt"):
                e.end("OpReturn")
            elif not isinstance(instr, Phi):
                translate(e, instr)
            elif instr not in e.results:  # in a block with one way in
                with blaming(instr):
                    e.results[instr] = e.value(instr.sources[0])

    def _condition(self, node: If) -> Op:
        e = self._e
        e.position = position_of(node.condition.value)
        with blaming(node.condition.value):
            return e.truth(node.condition)

    def _if(self, node: If) -> None:
        if not self._is_in_switch and (switch := switch_at(node)):
            self._switch(node, switch)
            return
        e, condition = self._e, self._condition(node)
        if self._as_conditional_jump(node, condition):
            return
        merge = _Join(e, node.after.phis())
        # An empty arm needs no block, as long as the two edges differ.
        skipped = next((arm for arm in reversed(node.bodies) if arm.is_empty), None)
        labels = [merge.arrive(arm.last) if arm is skipped else Op("OpLabel") for arm in node.bodies]
        hints = [_SELECTION_HINTS[node.hint]] if node.hint in _SELECTION_HINTS else []
        e.emit("OpSelectionMerge", None, merge.label, word("SelectionControl", *hints))
        e.end("OpBranchConditional", condition, *labels)
        for arm, label in zip(node.bodies, labels):
            if arm is not skipped:
                e.start(label)
                self._nested(arm, merge)
        merge.start()

    def _switch(self, node: If, switch: Switch) -> None:
        e = self._e
        for instr in switch.between:
            translate(e, instr)
        with blaming(switch.selector[0]):
            selector = e.gather([switch.selector], INTEGER)
        merge = _Join(e, node.after.phis())
        # An empty default needs no block.
        skipped = next((case for case in switch.cases if case.literals is None and case.body.is_empty), None)
        labels = [merge.arrive(*case.exits) if case is skipped else Op("OpLabel") for case in switch.cases]
        default = next(label for case, label in zip(switch.cases, labels) if case.literals is None)
        targets: list[Operand] = []
        for case, label in zip(switch.cases, labels):
            for literal in case.literals or ():
                targets += [*words_of(selector.shape, literal), label]
        e.emit("OpSelectionMerge", None, merge.label, word("SelectionControl"))
        e.end("OpSwitch", selector, default, *targets)
        for case, label in zip(switch.cases, labels):
            if case is not skipped:
                e.start(label)
                self._nested(case.body, merge, *case.exits)
        merge.start()

    def _as_conditional_jump(self, node: If, condition: Op) -> bool:
        """`if %c { break }` needs no construct of its own."""
        e = self._e
        jumps = [arm.first.first.opcode if arm.first.first else "" for arm in node.bodies]
        is_flat = all(arm.is_single_block for arm in node.bodies)
        if not is_flat or sorted(jumps) not in (["", "break"], ["", "continue"]):
            return False
        rest = _Join(e, node.after.phis())
        joins = [self._exits[-1][jump] if jump else rest for jump in jumps]
        e.end("OpBranchConditional", condition, *(join.arrive(arm.last) for join, arm in zip(joins, node.bodies)))
        rest.start()
        return True

    def _loop(self, node: Loop) -> None:
        e = self._e
        header, merge = _Join(e, node.header.phis()), _Join(e, node.after.phis())
        is_plain = node.continue_body is not None and not any(map(_may_leave, node.continue_body.instructions()))
        latch = _Join(e, node.continue_target.phis() if is_plain else node.header.phis())
        e.end("OpBranch", header.arrive(node.before))
        header.start()
        hints = [_LOOP_HINTS[node.hint]] if node.hint in _LOOP_HINTS else []
        e.emit("OpLoopMerge", None, merge.label, latch.label, word("LoopControl", *hints))
        e.end("OpBranch", first := Op("OpLabel"))
        e.start(first)
        self._exits.append({"break": merge, "continue": latch})
        if node.continue_body and not is_plain:
            self._with_inlined_continue(node.body, node.continue_body, latch)
        else:
            self._nested(node.body, latch)
        self._exits.pop()
        self._latch(latch, header, node.continue_body if is_plain else None)
        merge.start()

    def _with_inlined_continue(self, body: Body, continue_body: Body, latch: _Join) -> None:
        """Nothing may leave SPIR-V's continue construct. So NIR's goes after a `switch`, which a `continue` leaves."""
        e = self._e
        rest = self._exits[-1]["continue"] = _Join(e, continue_body.first.phis())
        e.emit("OpSelectionMerge", None, rest.label, word("SelectionControl"))
        e.end("OpSwitch", e.types.uint(0), first := Op("OpLabel"))
        e.start(first)
        outside, self._is_in_switch = self._is_in_switch, True
        self._nested(body, rest)
        self._is_in_switch = outside
        rest.start()
        self._nested(continue_body, latch)

    def _latch(self, latch: _Join, header: _Join, continue_body: Body | None) -> None:
        """The continue construct. Even one that cannot run must branch back."""
        e = self._e
        if latch.is_reached and continue_body:
            latch.start()
            self._nested(continue_body, header)
            return
        e.start(latch.label)
        for phi, op in header.phis.items():
            carried = latch.phis.get(phi) if latch.is_reached else None
            assert op.type
            if carried and len(carried.operands) > 2:
                e.code.append(carried)
            value = e.types.undefined(op.type) if carried is None else carried
            op.operands += [value.operands[0] if len(value.operands) == 2 else value, latch.label]
        e.end("OpBranch", header.label)


def _may_leave(instr: Instr) -> bool:
    return instr.opcode in _LEAVING
