"""The context of a classic shader, which also has global registers and functions' signatures."""

from __future__ import annotations

from nirkit import Deref, SourceText, Variable
from nirkit.core.text.context import Context
from nirkit.plugins.classic import syntax as classic
from nirkit.plugins.classic.chains import MemberTypes


class Untranslatable(Exception):
    """A line has a fault, which has been reported."""


class ClassicContext(Context):
    def __init__(self, source: SourceText) -> None:
        super().__init__(source)
        self.registers: dict[str, tuple[classic.Register, Variable]] = {}  # the global ones
        self.member_types = MemberTypes()
        self.signatures: dict[str, list[classic.Signature]] = {}

    def signature_for(self, call: classic.Call, chains: list[Deref], line: int, is_declared: bool) -> classic.Signature:
        """Of the functions with the callee's name, the one whose parameters fit best.

        `is_declared` says whether any function has that name, with such a signature or in a later syntax.
        """
        callee = call.callee
        if callee not in self.signatures:
            if is_declared and not self.may_be_unread(callee):
                message = f"expected values such as ssa_1 as the arguments of {callee}"
                self.error(message, self.source.word(line, callee))
            else:
                self.unknown_function(callee, line, self.signatures)
            raise Untranslatable
        fitting = [signature for signature in self.signatures[callee] if _fits(signature, call)]
        if not fitting:
            ways = [way for way, _ in self.signatures[callee][0].parameters]
            wanted = f"{len(ways) - ways.count('return')} arguments and {'a' if 'return' in ways else 'no'} result"
            self.error(f"{callee} is declared with {wanted}", self.source.word(line, callee))
            raise Untranslatable
        given = [chain.type.name for chain in chains]
        return max(fitting, key=lambda found: sum(type == its for (_, type), its in zip(found.parameters, given)))


def _fits(signature: classic.Signature, call: classic.Call) -> bool:
    """A result is the first parameter."""
    is_result = [True] if call.result else []
    is_result += [False] * len(call.arguments)
    return [way == "return" for way, _ in signature.parameters] == is_result
