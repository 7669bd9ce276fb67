"""From a function's blocks and merge instructions to a tree of `if`s, loops and scopes that can be left early.

A sequence is built knowing where control `falls` when it ends, and a branch to there needs no jump. So only a
construct that is really left from its middle keeps its scope, which NIR must spell as a loop that runs once.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from nirkit import current_limits, over_limit
from nirkit.plugins.spirv.reader.binary import Instruction, Refusal, named_bits
from nirkit.plugins.spirv.reader.module import BasicBlock
from nirkit.plugins.spirv.vocabulary import LOOP_HINTS, SELECTION_HINTS


@dataclass(eq=False)
class Scope:
    body: list[Step] = field(default_factory=list)
    is_left_early: bool = False
    continues: Repeat | None = None  # the loop whose `continue` leaves this scope, which then needs no loop of its own


@dataclass(eq=False)
class Repeat:
    hint: str
    body: list[Step] = field(default_factory=list)
    latch: list[Step] = field(default_factory=list)  # the continue construct
    breaks: int = 0


class Choice(NamedTuple):
    """The `if` of the block before it."""

    branch: Instruction
    then: list[Step]
    otherwise: list[Step]
    hint: str = ""


@dataclass(eq=False)
class Case:
    literals: list[int]
    is_default: bool
    body: list[Step] = field(default_factory=list)
    is_fallen_into: bool = False

    @property
    def always_falls(self) -> bool:
        """Whether it goes on into the next case whenever it reaches its end."""
        (scope,) = self.body
        return isinstance(scope, Scope) and not scope.is_left_early and isinstance(scope.body[-1], FallThrough)


class Switch(NamedTuple):
    """The `switch` of the block before it. A case comes after the one that falls into it."""

    branch: Instruction
    cases: list[Case]
    literals: list[int]  # all of them, also those that go straight to the merge block


class Leave(NamedTuple):
    construct: Scope | Repeat


class FallThrough(NamedTuple):
    case: Case


Step: TypeAlias = BasicBlock | Scope | Repeat | Choice | Switch | Leave | FallThrough


class Structure:
    """`selector_words` tells how many words the literals of an `OpSwitch` have."""

    def __init__(self, blocks: dict[int, BasicBlock], selector_words: Callable[[Instruction], int]) -> None:
        self._blocks = blocks
        self._selector_words = selector_words
        self._exits: dict[int, Leave] = {}  # the blocks that end an open construct
        self._cases: dict[int, Case] = {}  # those that start a case of an open switch
        self._reached: set[int] = set()
        self._opened_loops: set[int] = set()
        self._falls_into: dict[Scope, list[Case]] = {}  # for each open case
        self._depth = 0
        self._at = 0  # the offset of the branch at hand
        self.successors: dict[int, Sequence[int]] = {}
        self.steps = self._sequence(next(iter(blocks)), None)

    def _sequence(self, label: int | None, falls: int | None, *, enters: bool = False) -> list[Step]:
        """With `enters`, the first block is one that the caller has opened a construct for."""
        self._depth += 1
        if self._depth > current_limits().nesting:
            raise Refusal(over_limit("control flow is nested more than {} deep", "nesting"), self._at)
        steps: list[Step] = []
        while label is not None:
            if not enters and self._is_exit(label, falls):
                steps += self._exit(label, falls)
                break
            if label not in self._blocks:
                raise Refusal(f"%{label} is no block of this function", self._at)
            block = self._blocks[label]
            is_loop = block.merge and block.merge.name == "OpLoopMerge" and label not in self._opened_loops
            label = self._loop(block, steps) if is_loop else self._block(block, steps, falls)
            enters = False
        self._depth -= 1
        return steps

    def _is_exit(self, label: int, falls: int | None) -> bool:
        return label == falls or label in self._exits or label in self._cases

    def _exit(self, label: int, falls: int | None) -> list[Step]:
        self._reached.add(label)
        if label == falls:
            return []
        if label in self._cases:
            scope = next(reversed(self._falls_into))
            self._cases[label].is_fallen_into = True
            self._falls_into[scope].append(self._cases[label])
            ends_case = falls in self._exits and self._exits[falls].construct is scope
            scope.is_left_early |= not ends_case
            return [FallThrough(self._cases[label]), *([] if ends_case else [Leave(scope)])]
        leave = self._exits[label]
        if isinstance(leave.construct, Scope):
            leave.construct.is_left_early = True
        else:
            leave.construct.breaks += 1
        return [leave]

    def _block(self, block: BasicBlock, steps: list[Step], falls: int | None) -> int | None:
        """Adds the block and whatever it heads. Returns the block that comes next, if any does."""
        if block.label in self.successors:
            message = f"%{block.label} is reached in a way that no merge instruction declares"
            raise Refusal(f"the control flow is not structured: {message}", self._at)
        steps.append(block)
        branch = block.code[-1]
        self._at = branch.offset
        self.successors[block.label] = targets = self._targets(branch)
        merge = block.merge if block.merge and block.merge.name == "OpSelectionMerge" else None
        if len(set(targets)) < 2 and not merge:
            return targets[0] if targets else None
        if branch.name == "OpSwitch":
            if merge is None:
                raise Refusal("a switch needs an OpSelectionMerge before it", branch.offset)
            return self._switch(branch, merge.operands[0], steps)
        if branch.name != "OpBranchConditional":
            raise Refusal("an OpSelectionMerge must be followed by a conditional branch or a switch", branch.offset)
        yes, no = targets
        if merge and merge.operands[0] not in self._exits:
            return self._selection(branch, merge, steps)
        if yes != falls and self._is_exit(yes, falls) and yes not in self._cases:
            steps.append(Choice(branch, self._exit(yes, falls), []))
            return no
        if no != falls and self._is_exit(no, falls) and no not in self._cases:
            steps.append(Choice(branch, [], self._exit(no, falls)))
            return yes
        steps.append(Choice(branch, self._sequence(yes, falls), self._sequence(no, falls)))
        return None

    def _targets(self, branch: Instruction) -> Sequence[int]:
        if branch.name == "OpSwitch":
            return [branch.operands[1], *(target for _, target in self._literals(branch))]
        return {"OpBranch": branch.operands[:1], "OpBranchConditional": branch.operands[1:3]}.get(branch.name, ())

    def _literals(self, branch: Instruction) -> list[tuple[int, int]]:
        size, words = self._selector_words(branch), branch.operands[2:]
        if len(words) % (size + 1):
            raise Refusal("a case of this switch lacks its block", branch.offset)
        rows = [words[at : at + size + 1] for at in range(0, len(words), size + 1)]
        return [(row[0] | (row[1] << 32 if size == 2 else 0), row[-1]) for row in rows]

    def _selection(self, branch: Instruction, merge: Instruction, steps: list[Step]) -> int | None:
        end, (yes, no) = merge.operands[0], branch.operands[1:3]
        scope = Scope()
        self._exits[end] = Leave(scope)
        if yes == no:
            scope.body = self._sequence(yes, end)
        else:
            hint = _hint(SELECTION_HINTS, "SelectionControl", merge.operands[1])
            scope.body = [Choice(branch, self._sequence(yes, end), self._sequence(no, end), hint)]
        del self._exits[end]
        steps.append(scope)
        return end if end in self._reached else None

    def _switch(self, branch: Instruction, end: int, steps: list[Step]) -> int | None:
        default, literals = branch.operands[1], self._literals(branch)
        cases = {target: Case([], target == default) for target in self._targets(branch) if target != end}
        for literal, target in literals:
            if target != end:
                cases[target].literals.append(literal)
        if end in self._targets(branch):
            self._reached.add(end)
        own = {label: case for label, case in cases.items() if not self._is_exit(label, None)}
        outer_cases, outer_exit = self._cases, self._exits.get(end)
        self._cases = own
        following: dict[Case, Case] = {}
        for label, case in cases.items():
            scope = Scope()
            self._exits[end], self._falls_into[scope] = Leave(scope), []
            scope.body = self._sequence(label, end, enters=label in own)
            case.body = [scope]
            for fallen_into in self._falls_into.pop(scope):
                if following.setdefault(case, fallen_into) is not fallen_into:
                    raise Refusal("a case of this switch falls into two others", branch.offset)
        self._cases = outer_cases
        self._exits.pop(end, None)
        if outer_exit:
            self._exits[end] = outer_exit
        ordered = _in_chains(list(cases.values()), following)
        if len(ordered) != len(cases) or len(set(following.values())) != len(following):
            raise Refusal("the cases of this switch fall into each other in a circle, or two into one", branch.offset)
        steps.append(Switch(branch, ordered, [literal for literal, _ in literals]))
        return end if end in self._reached else None

    def _loop(self, header: BasicBlock, steps: list[Step]) -> int | None:
        assert header.merge
        end, latch, control = header.merge.operands[:3]
        if end == latch or end in self._exits or latch in self._exits or end == header.label:
            raise Refusal("this loop shares its merge block or continue target", header.merge.offset)
        self._opened_loops.add(header.label)
        loop = Repeat(_hint(LOOP_HINTS, "LoopControl", control))
        turn = Scope()  # what a `continue` leaves
        self._exits |= {end: Leave(loop), latch: Leave(turn)}
        turn.body = self._sequence(header.label, latch, enters=True)
        del self._exits[latch]
        breaks = loop.breaks
        if latch != header.label and latch in self._reached:
            loop.latch = self._sequence(latch, header.label)
        del self._exits[end]
        loop.body = [turn]
        if not turn.is_left_early or loop.breaks > breaks:  # NIR's continue construct cannot break
            loop.body, loop.latch = [turn, *loop.latch], []
        else:
            turn.continues = loop
        steps.append(loop)
        return end if end in self._reached else None


def _in_chains(cases: list[Case], following: dict[Case, Case]) -> list[Case]:
    ordered: dict[Case, None] = {}
    for first in cases:
        case = None if first.is_fallen_into else first
        while case and case not in ordered:
            ordered[case] = None
            case = following.get(case)
    return list(ordered)


def _hint(hints: dict[str, str], kind: str, mask: int) -> str:
    return next((hints[name] for name in named_bits(kind, mask & 3)), "")
