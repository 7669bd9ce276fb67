"""Variable chains such as `lamps[2 + ssa_0].tint`, which stood where deref instructions now do."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from nirkit import Deref, Instr, Type, array_type, type_named, vector_type
from nirkit.core.ops.alu import BaseType
from nirkit.core.values.literals import Misspelt
from nirkit.plugins.classic import syntax as classic
from nirkit.plugins.classic.parser import read_source

_STEP = re.compile(r"\.([^.\[]+)|\[(?:(\*)|(\d{1,10})|(?:(\d{1,10}) *\+ *)?(.+?))\](?=$|[.\[])")


class ChainPart(NamedTuple):
    member: str = ""
    wildcard: bool = False
    base: int = 0
    indirect: classic.Source | None = None


def root_of(chain: str, declared: Container[str]) -> str:
    """The variable that a chain starts from. Names may hold dots and brackets, so the longest declared one wins."""
    ends = [*(found.start() for found in re.finditer(r"(?<=.)[.\[]", chain)), len(chain)]
    return next((chain[:end] for end in reversed(ends) if chain[:end] in declared), chain[: ends[0]])


def steps_of(text: str) -> Iterator[ChainPart]:
    position = 0
    while position < len(text):
        found = _STEP.match(text, position)
        if found is None:
            raise Misspelt(f"expected .member or [index], found '{text[position : position + 40]}'", text[position:])
        member, wildcard, direct, base, indirect = found.groups("")
        yield ChainPart(member, bool(wildcard), int(direct or base or 0), read_source(indirect) if indirect else None)
        position = found.end()


class MemberTypes:
    """A chain does not give the types of members. They are learnt from how each is copied, loaded or passed."""

    def __init__(self) -> None:
        # What each chain ends in: a known type, that of a value, or that of the other side of a copy.
        self._evidence: dict[Deref, Type | Instr | None] = {}
        self._members: dict[tuple[Type, str], Type] = {}

    def note(self, chain: Deref, evidence: Type | Instr | None = None) -> None:
        self._evidence[chain] = evidence

    def note_copy(self, target: Deref, source: Deref) -> None:
        self._evidence |= {target: source, source: target}
        if target.kind == source.kind == "wildcard" and target.parent and source.parent:  # so the lengths agree too
            self.note_copy(target.parent, source.parent)

    def settle(self) -> None:
        """Give every step of every chain its type, going by the best evidence first."""
        ranked = sorted(self._evidence.items(), key=lambda item: (_weakness(item[1]), item[0].kind != "struct"))
        for chain, evidence in ranked:
            if isinstance(evidence, Deref):
                if self._known(evidence):
                    self._assign(chain, evidence.type)
                else:
                    self._assign(chain, None)
                    self._assign(evidence, chain.type)
            elif isinstance(evidence, Instr):
                base: BaseType = "float" if evidence.bits >= 16 else "uint"
                self._assign(chain, vector_type(base, evidence.bits, evidence.components))
            else:
                self._assign(chain, evidence)

    def _known(self, chain: Deref) -> bool:
        """Give a chain its types, if that needs no guess."""
        for parent, step in pairwise(chain.path()):
            type = self._members.get((parent.type, step.member)) if step.kind == "struct" else parent.type.element
            if type is None:
                return False
            step.type = type
        return True

    def _assign(self, chain: Deref, leaf: Type | None) -> None:
        path = chain.path()
        for position, (parent, step) in enumerate(pairwise(path), 2):
            if step.kind != "struct":
                step.type = parent.type.element or parent.type
                continue
            if (parent.type, step.member) not in self._members:
                rest = [later.kind for later in path[position:]]
                is_last = "struct" not in rest
                made_up = type_named(re.sub(r"\W", "_", f"{parent.type.name.partition('@')[0]}_{step.member}"))
                type = leaf if leaf and is_last else made_up
                for _ in range(len(rest) if is_last else rest.index("struct")):
                    type = array_type(type, 0)
                self._members[parent.type, step.member] = type
            step.type = self._members[parent.type, step.member]


def _weakness(evidence: Type | Instr | None) -> int:
    if isinstance(evidence, Deref):
        return 2 if any(step.kind == "struct" for step in evidence.path()) else 0
    return 3 if evidence is None else int(isinstance(evidence, Instr))
