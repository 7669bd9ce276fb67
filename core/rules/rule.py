"""A rule, and the sizes that its parts can have."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from nirkit.core.numbers import BIT_SIZES, pattern_of
from nirkit.core.ops.alu import BaseType
from nirkit.core.ops.float_controls import PLAIN, FloatControls
from nirkit.core.rules.terms import ANY_SIZE, RuleError, Term, TermLike, as_term

LOSSES = frozenset({"sz", "inf", "nan"})


class Size:
    """A bit size that several parts of a rule share. `choices` is the sum of those that it can be."""

    __slots__ = ("choices", "merged_into")

    def __init__(self, choices: int) -> None:
        self.choices = choices
        self.merged_into: Size | None = None

    def leader(self) -> Size:
        size = self
        while size.merged_into:
            size = size.merged_into
        return size

    def options(self) -> list[int]:
        return [bits for bits in BIT_SIZES if bits & self.choices]


Sizes: TypeAlias = Mapping[Size, int]  # a choice for each size that has several


class Node:
    """A term in its place in a rule. A `width` of 0 is that of the instruction being replaced."""

    __slots__ = ("arguments", "base", "operand_size", "size", "term", "width")

    def __init__(self, term: Term, size: Size, width: int, base: BaseType) -> None:
        self.term = term
        self.size = self.operand_size = size  # the second is that of an opcode's unsized operands
        self.width = width
        self.base = base  # as its user reads it
        self.arguments: Sequence[Node] = ()

    def walk(self) -> Iterator[Node]:
        """This node, then all below it, from the left."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += node.arguments[::-1]

    def bits(self, sizes: Sizes) -> int:
        return sizes.get(self.size, self.size.choices)

    def operand_bits(self, sizes: Sizes) -> int:
        return sizes.get(self.operand_size, self.operand_size.choices)

    @property
    def number(self) -> float:
        """The value of a `number`. Where a float is read, `1` means 1.0, and True is all ones at any size."""
        number = self.term.number
        if self.base == "float" and not self.term.is_raw:
            return float(number)
        return -number if isinstance(number, bool) else number

    def pattern(self, bits: int) -> int:
        return pattern_of(self.number, bits)

    @property
    def varies(self) -> bool:
        """Whether this depends on more than constants."""
        return self.term.kind == "variable" or (self.term.kind == "apply" and any(a.varies for a in self.arguments))

    @property
    def is_float(self) -> bool:
        """Whether this is plainly a float: the result of a float opcode, or a move or a choice of one."""
        if self.term.kind != "apply":
            return self.term.kind == "number" and isinstance(self.number, float)
        declared = self.term.opcode.declaration
        handed_on = self.arguments[1:] if declared.selection else self.arguments if declared.is_move else ()
        return declared.output.base == "float" or any(argument.is_float for argument in handed_on)


class Rule:
    """Wherever `pattern` is found, `replacement` gives the same value.

        Rule(op.umod(a, K), a & op.isub(K, 1), when=op.ieq(op.bit_count(K), 1))

    `when` is a boolean expression of constants and of what is known of variables, or a list of them; each must hold
    in every component. `loses` lists what the rule may get wrong, out of "sz inf nan rounding". An `inexact` one may
    lose them all. A `late` rule hides patterns from other rules, and waits for `algebraic{late}`. An `eager` one is
    applied even where it adds instructions. Only the proof reads `assumes`, so the author must make sure of those.
    So too for `as_float`, which says that the result is only read as a float, and for the variables in `undefined`.
    `components` limits the rule to instructions of that width, and `controls` to shaders that ask for those.
    Raises `RuleError` if the parts cannot agree in size.
    """

    __slots__ = (
        "_assumes",
        "_call",
        "_components",
        "as_float",
        "assumptions",
        "controls",
        "eager",
        "guard",
        "guards",
        "inexact",
        "late",
        "loses",
        "open_sizes",
        "pattern",
        "replacement",
        "terms",
        "undefined",
    )

    def __init__(
        self,
        pattern: Term,
        replacement: TermLike,
        *,
        when: Term | Sequence[Term] | None = None,
        loses: str = "",
        inexact: bool = False,
        late: bool = False,
        eager: bool = False,
        assumes: Sequence[Term] = (),
        components: int = 0,
        controls: FloatControls = PLAIN,
        as_float: bool = False,
        undefined: Sequence[Term] = (),
    ) -> None:
        caller = sys._getframe(1)
        self._call = (caller.f_code, caller.f_lasti)  # `f_lineno` would scan the whole table of rules each time
        self.inexact = inexact
        self.late = late
        self.eager = eager
        self.controls = controls
        self.as_float, self.undefined = as_float, undefined
        self._assumes, self._components = assumes, components
        self.loses = LOSSES if inexact else frozenset(loses.split())
        self.terms = (pattern, replacement, when)  # as written
        self._declared()

    def _declared(self) -> None:
        pattern, replacement, when = self.terms
        try:
            if unknown := self.loses - LOSSES - {"rounding"}:
                raise RuleError(f"a rule can lose sz, inf, nan and rounding, not {min(unknown)}")
            guards = () if when is None else when if isinstance(when, Sequence) else (when,)
            self._place(as_term(pattern), as_term(replacement), list(map(as_term, guards)))
        except RuleError as error:
            raise RuleError(f"in the rule {pattern} -> {replacement}: {error}") from None

    def _place(self, pattern: Term, replacement: Term, guards: list[Term]) -> None:
        if pattern.kind != "apply":
            raise RuleError("a pattern must start with an opcode")
        output, size, placer = pattern.opcode.declaration.output, Size(ANY_SIZE), _Placer()
        width = output.components or self._components
        self.pattern = placer.place(pattern, size, width, output.base)
        matched = len(placer.nodes)
        placer.part = "replacement"
        self.replacement = placer.place(replacement, size, width, output.base)
        placer.part = "guard"
        self.guards = [placer.place(guard, Size(1), placer.width_of(guard), "bool") for guard in guards]
        self.guard = self.guards[0] if guards else None
        placer.part = "assumption"
        self.assumptions = [placer.place(each, Size(1), placer.width_of(each), "bool") for each in self._assumes]
        self.open_sizes: list[Size] = []  # those that a match decides
        for position, node in enumerate(placer.nodes):
            if node.size.merged_into or node.operand_size.merged_into:
                node.size, node.operand_size = node.size.leader(), node.operand_size.leader()
            if node.size not in self.open_sizes and node.size.choices not in BIT_SIZES:
                if position >= matched:
                    raise RuleError(f"nothing decides the size of {node.term}; give it one with .sized()")
                self.open_sizes.append(node.size)

    @property
    def origin(self) -> tuple[str, int]:
        """The file and the line that declare it."""
        code, offset = self._call
        return code.co_filename, next(line or 0 for _, end, line in code.co_lines() if offset < end)

    @property
    def is_lowering(self) -> bool:
        """Whether it spells every use of an opcode with others, so that no rule may bring that opcode back."""
        pattern, replacement, guard = self.terms
        if guard is not None or not isinstance(replacement, Term) or replacement.kind != "apply":
            return False
        variables = {source.name for source in pattern.arguments if source.kind == "variable"}
        return len(variables) == len(pattern.arguments) and pattern.name != replacement.name

    def introduced_opcodes(self) -> set[str]:
        made, matched = (
            {node.term.name for node in side.walk() if node.varies} for side in (self.replacement, self.pattern)
        )
        return made - matched

    def __repr__(self) -> str:
        guard = f" when {' and '.join(str(guard.term) for guard in self.guards)}" if self.guards else ""
        return f"{self.pattern.term} -> {self.replacement.term}{guard}"


class DeferredRule(Rule):
    """A rule whose sizes are worked out when it is first tried. A run needs few of a long list.

    With the bundled rules, that saves a twentieth of a short run of `default`.
    """

    __slots__ = ()

    def _declared(self) -> None:
        pass

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in ("pattern", "replacement", "guard", "guards", "assumptions", "open_sizes"):
                raise AttributeError(name)
            Rule._declared(self)
            return getattr(self, name)


class _Placer:
    """Turns the terms of one rule into nodes, narrowing their sizes on the way."""

    def __init__(self) -> None:
        self.part: Literal["pattern", "replacement", "guard", "assumption"] = "pattern"
        self.nodes: list[Node] = []
        self.bound: dict[str, Node] = {}

    def place(self, term: Term, size: Size, width: int, base: BaseType) -> Node:
        node = Node(term, size, width, base)
        self.nodes.append(node)
        if term.sizes != ANY_SIZE:
            _narrow(node, term.sizes)
        if len(term.channels) not in (0, 1, width):
            raise RuleError(f"{term} has {len(term.channels)} components, which its place does not take")
        if term.kind == "apply":
            self._apply(node)
        elif term.kind == "fact":
            self._fact(node)
        elif term.kind != "number":
            if self.part == "guard" and term.kind == "variable":
                raise RuleError(f"a guard cannot read the variable {term}, only what is known of it, as {term}.high")
            self._variable(node)
        return node

    def width_of(self, guard: Term) -> int:
        """That of the vectors in a guard."""
        if guard.channels or (guard.kind == "apply" and guard.opcode.declaration.output.components):
            return len(guard.channels) or guard.opcode.declaration.output.components
        if guard.kind in ("variable", "constant") and guard.name in self.bound:
            return self.bound[guard.name].width
        return next((width for width in map(self.width_of, guard.arguments) if width != 1), 1)

    def _apply(self, node: Node) -> None:
        opcode = node.term.opcode
        declared = opcode.declaration
        if node.term.channels:
            _check_channels(node, declared.output.components)
        elif declared.output.components not in (0, 1, node.width):
            raise RuleError(f"{node.term} has {declared.output.components} components, which its place does not take")
        _narrow(node, opcode.result_sizes or opcode.sizes)
        if opcode.result_sizes:
            node.operand_size = Size(opcode.sizes)
        node.arguments = arguments = []
        for (base, bits, components), argument in zip(declared.inputs, node.term.arguments):
            size = Size(bits) if bits else node.operand_size
            arguments.append(self.place(argument, size, components or node.width, base))

    def _fact(self, node: Node) -> None:
        if self.part == "pattern":
            raise RuleError(f"{node.term} belongs in a guard or a replacement")
        subject = Node(node.term.arguments[0], node.size, node.width, "uint")
        if node.term.name == "bits":
            _narrow(node, 32)
            subject.size = subject.operand_size = Size(ANY_SIZE)
            subject.width = self.width_of(subject.term)
        self.nodes.append(subject)
        self._variable(subject)
        node.arguments = (subject,)

    def _variable(self, node: Node) -> None:
        first = self.bound.get(node.term.name)
        if node.term.channels and self.part == "pattern":
            raise RuleError(f"{node.term} is a swizzle of a variable, which a pattern cannot have")
        if first is None:
            if self.part != "pattern":
                raise RuleError(f"{node.term} is not in the pattern")
            self.bound[node.term.name] = node
            return
        if first.term.kind != node.term.kind:
            raise RuleError(f"{node.term} names both a variable and a constant")
        if node.term.channels:
            _check_channels(node, first.width)
        elif first.width != node.width and (first.width != 1 or self.part == "pattern"):
            raise RuleError(f"the places of {node.term} differ in their number of components")
        if node.size is not first.size and (size := node.size.leader()) is not (other := first.size.leader()):
            _narrow(node, other.choices)
            size.merged_into, other.choices = other, size.choices


def _check_channels(node: Node, available: int) -> None:
    if max(node.term.channels) >= available:
        raise RuleError(f"{node.term} picks a component that may not be there")


def _narrow(node: Node, choices: int) -> None:
    size = node.size.leader() if node.size.merged_into else node.size
    if not size.choices & choices:
        has, needs = ("/".join(map(str, each.options())) or "no" for each in (Size(choices), size))
        raise RuleError(f"sizes cannot agree: {node.term} has {has} bits where {needs} are needed")
    size.choices &= choices
