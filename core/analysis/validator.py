"""Checking that a shader is valid NIR. Every fault is returned, with its place.

This module checks how instructions hang together: placement, phis, dominance and use lists.
`signatures` checks each instruction against its declaration.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence

from nirkit.core.analysis.faults import Fault, Reporter, called, hardened
from nirkit.core.analysis.signatures import Signatures
from nirkit.core.diagnostics import Diagnostic
from nirkit.core.ir.control import Block, If, Loop
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import ControlFlow, Dominance
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Jump, Phi, Unreadable
from nirkit.core.ir.shader import Shader

# A further rule, such as one of a driver's own. It sees only shaders that are otherwise valid.
# One with a true `is_strict` attribute also makes errors of the warnings that are `DOUBTS`.
Check = Callable[[Shader], Iterable[Fault]]
_NO_BLOCKS = (-1, -2)  # an empty interval, whose start is in no other


def validate(
    shader: Shader,
    checks: Sequence[Check] = (),
    *,
    functions: Iterable[Function] | None = None,
    unsure_of_flow: Collection[Function] = (),
    guessed: Collection[Instr] = (),
) -> list[Diagnostic]:
    """The faults in a shader, or in some of its functions.

    After faults in the text, the reader names the functions whose edges, and the values whose sizes, are in doubt.
    """
    report = Reporter(shader, guessed)
    signatures = Signatures(shader, report)
    for function in shader.defined_functions() if functions is None else functions:
        _FunctionValidator(function, report, signatures, function not in unsure_of_flow).run()
    if not (report.has_doubts or any(found.severity == "error" for found in report.diagnostics)):
        for check in checks:
            for fault in check(shader):
                report.add(fault)
    if any(getattr(check, "is_strict", False) for check in checks):
        return [hardened(found) for found in report.diagnostics]
    return report.diagnostics


class _FunctionValidator:
    def __init__(self, function: Function, report: Reporter, signatures: Signatures, trust_flow: bool) -> None:
        self.function = function
        self.report = report
        self.signatures = signatures
        self.trust_flow = trust_flow
        self.flow = function.analysis(ControlFlow)
        self.dominance = function.analysis(Dominance)
        self.seen: dict[Instr, tuple[int, int]] = {}  # with the interval of blocks that may use each
        self.spare_uses = 0  # those on use lists, less those that are sources

    def run(self) -> None:
        self.signatures.enter(self.function)
        for block in self.flow.blocks:
            self._block(block)
            if isinstance(block.next, If):
                self._condition(block.next)
        # Every source is on its value's list. If the lists hold no more than that, they are exact.
        if self.spare_uses > 0 and not self.report.has_doubts:
            self._stale_uses()

    def _block(self, block: Block) -> None:
        """This is the inner loop, so it sees for itself that the usual use is sound."""
        seen, check_signature, spare_uses = self.seen, self.signatures.check, 0
        interval = self.dominance.interval.get(block, _NO_BLOCKS)
        number = interval[0]
        for instr in block.snapshot():
            sources = instr.sources
            spare_uses += len(instr.uses) - len(sources)
            if type(instr) is Phi:
                self._phi(instr)
            else:
                for use in sources:
                    first, last = seen.get(use.value, _NO_BLOCKS)
                    if not (first <= number <= last and use in use.value.uses):
                        self._use(use)
                if type(instr) is Jump:
                    self._jump(instr)
                else:
                    check_signature(instr)
            seen[instr] = interval if instr.components else _NO_BLOCKS
        self.spare_uses += spare_uses

    def _use(self, use: Use) -> None:
        value = use.value
        if isinstance(value, Unreadable):
            self.report.has_doubts = True
        elif value.removed or getattr(value, "block", None) not in self.flow.position:
            self.report.error(f"{called(value)} is used, but it is not in this function", use, "use-list")
        elif not value.components:
            self.report.error(f"{called(value)} is used, but it defines no value", use)
        elif use not in value.uses:
            self.report.error(f"this use is missing from the use list of {called(value)}", use, "use-list")
        elif self.trust_flow and not self.dominance.reaches(value, use):
            where = "later in this block" if value.block is use.block else "on only some of the paths that lead here"
            message = (
                f"{called(value)} does not dominate this use: it is defined {where}; the repair-ssa pass mends this"
            )
            self.report.error(message, use, "dominance", related=("it is defined here", value))

    def _stale_uses(self) -> None:
        ifs = set(self.function.ifs())
        for value in self.function.instructions():
            for use in value.uses:
                user = use.user
                is_current = user in self.seen and use in user.sources if isinstance(user, Instr) else user in ifs
                if not is_current or use.value is not value:
                    message = f"the use list of {called(value)} names a user that is not in this function"
                    self.report.error(message, value, "use-list")

    def _condition(self, node: If) -> None:
        self.spare_uses -= 1
        self._use(node.condition)
        value = node.condition.value
        if value.components != 1:
            message = f"expected one component in the condition, but {called(value)} has {value.components}"
            self.report.error(message, node.condition)

    def _label(self, block: Block) -> str:
        return block.label or (f"b{self.flow.position[block]}" if block in self.flow.position else "a removed block")

    def _phi(self, phi: Phi) -> None:
        if phi.prev is not None and not isinstance(phi.prev, Phi | Unreadable) and self.trust_flow:
            self.report.error("a phi must come before the other instructions of its block", phi)
            return
        predecessors = self.flow.predecessors[phi.block]
        missing = [block for block in predecessors if phi not in block.outgoing]
        stray: Collection[Use] = ()
        if self.trust_flow and (missing or len(predecessors) != len(phi.sources)):
            expected = set(predecessors)
            stray = {source: None for source in phi.sources if source.block not in expected}
            listed = ", ".join(map(self._label, predecessors)) or "none"
            for source in stray:
                message = f"{self._label(source.block)} is not a predecessor of this block, which has: {listed}"
                self.report.error(message, source)
            if missing and not stray:
                message = f"this phi has no source for the predecessor {', '.join(map(self._label, missing))}"
                self.report.error(message, phi)
        for source in phi.sources:
            if source in stray:
                continue
            self._use(source)
            if source.value.bits != phi.bits or source.value.components != phi.components:
                message = (
                    f"expected a {phi.shape} value, like the phi, but {called(source.value)} is {source.value.shape}"
                )
                self.report.error(message, source, "bit-size")

    def _jump(self, jump: Jump) -> None:
        block, kind = jump.block, jump.opcode
        if jump.next is not None and self.trust_flow:
            self.report.error(f"a {kind} must be the last instruction of its block", jump)
            self.trust_flow = False
        if kind == "goto" and block.parent.owner:
            self.report.error("a goto cannot be inside an if or a loop", jump)
        if kind not in ("break", "continue") or not self.trust_flow:
            return
        body = block.parent
        while isinstance(body.owner, If):
            body = body.owner.parent
        if not isinstance(body.owner, Loop):
            self.report.error(f"this {kind} is not inside a loop", jump)
            self.trust_flow = False
        elif kind == "continue" and body is body.owner.continue_body:
            self.report.error("a continue cannot be inside a continue construct", jump)
