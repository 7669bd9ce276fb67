"""Trying one rule on an instruction that has the shape of its pattern, and building the replacement."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache
from typing import TypeAlias, cast

from nirkit.core.analysis.ranges import Ranges
from nirkit.core.ir.instr import IDENTITY, Instr, Swizzled
from nirkit.core.ir.instructions import Alu, Const
from nirkit.core.ops.evaluate import evaluate
from nirkit.core.ops.float_controls import FloatControls
from nirkit.core.ops.machine_math import mask
from nirkit.core.rules.rule import Node, Rule, Size
from nirkit.core.values.alu_flags import NO_FLAGS, WRAP_FLAGS, AluFlag

# For each node below a pattern's root, in `walk` order, which source of its parent it is. Commuting gives several.
Placement: TypeAlias = tuple[int, ...]
Path: TypeAlias = tuple[int, ...]  # the sources to follow from the root
Patterns: TypeAlias = tuple[int, ...]


def _identity(node: Node) -> Hashable:
    """Equal for two nodes of one rule that have the same value."""
    if node.term.kind in ("variable", "constant"):
        return node.term.name
    size = node.size.choices if node.size.choices.bit_count() == 1 else node.size
    name = repr(node.number) if node.term.kind == "number" else node.term.name
    return (name, node.term.flags, node.term.channels, size, node.width, *map(_identity, node.arguments))


class _Layout:
    """A rule, prepared for matching. Few rules are ever tried, so this is not done when one is declared."""

    def __init__(self, rule: Rule) -> None:
        self.nodes = list(rule.pattern.walk())
        parents = {argument: at for at, node in enumerate(self.nodes) for argument in node.arguments}
        self.parents = [parents[node] for node in self.nodes[1:]]
        self.applies = [at for at, node in enumerate(self.nodes) if node.term.kind == "apply"]
        others = [*rule.replacement.walk(), *(node for guard in rule.guards for node in guard.walk())]
        self.identities = {node: _identity(node) for node in (*self.nodes, *others)}
        # Where each part of the pattern is first found. The replacement reuses those parts that it repeats.
        self.places: dict[Hashable, int] = {}
        for at, node in enumerate(self.nodes):
            if at and node.term.kind != "number":
                self.places.setdefault(self.identities[node], at)
        made = {self.identities[node] for node in rule.replacement.walk() if node.arguments and node.varies}
        self.kept = {self.places[part] for part in made if part in self.places}
        # How many matched instructions must go for the rule to pay. A lowering cannot pay, and a fusion must gain.
        cost = len(made - self.places.keys())
        self.least_freed = 0 if rule.eager or cost > len(self.applies) else min(cost + rule.late, len(self.applies))
        self.floats = [node for node in (*self.nodes, *others) if node.base == "float" or node.is_float]
        self.tests = [(at, test) for at, node in enumerate(self.nodes) for test in node.term.tests]
        facts = [node for guard in rule.guards for node in guard.walk() if node.term.kind == "fact"]
        self.subjects = sorted({self.places[n.arguments[0].term.name] for n in facts if n.term.name != "bits"})


_layout_of = cache(_Layout)


class Candidate:
    """A rule, with one way to lay its pattern over the sources."""

    def __init__(self, rule: Rule, placement: Placement) -> None:
        self.rule = rule
        self.layout = layout = _layout_of(rule)
        self.placement = placement
        paths: list[Path] = [()]
        self.twins: list[tuple[Path, Path]] = []  # where a variable is repeated
        for node, parent, position in zip(layout.nodes[1:], layout.parents, placement):
            paths.append((*paths[parent], position))
            if node.term.kind == "variable" and (first := paths[layout.places[node.term.name]]) != paths[-1]:
                self.twins.append((first, paths[-1]))
        self.subjects = [paths[at] for at in layout.subjects]

    def match(self, root: Alu, ranges: Ranges) -> Match | None:
        # Nearly every attempt ends in these two quick tests, so they come before any swizzle is looked at.
        for one_path, other_path in self.twins:
            one: Instr = root
            other: Instr = root
            for position in one_path:
                one = one.sources[position].value
            for position in other_path:
                other = other.sources[position].value
            if one is not other and not (isinstance(one, Const) and isinstance(other, Const)):
                return None
        for path in self.subjects:
            one = root
            for position in path:
                one = one.sources[position].value
            if ranges.knows(one):
                break
        else:
            if self.subjects:
                return None
        match = Match(self, root, ranges)
        return match if match.bind(self.placement) and match.is_allowed() else None


class Match:
    """The values that a pattern's nodes stand for."""

    def __init__(self, candidate: Candidate, root: Alu, ranges: Ranges) -> None:
        self.rule = candidate.rule
        self.layout = candidate.layout
        self.root = root
        self.ranges = ranges
        self.found = [Swizzled(root, IDENTITY[root.components])]  # for each node
        self.sizes: dict[Size, int] = {self.rule.pattern.size: root.bits}
        self.flags = NO_FLAGS  # the floating-point flags of all the matched instructions
        self._made: dict[Hashable, Swizzled | Patterns] = {}
        self._inserted: list[Instr] = []

    def bind(self, placement: Placement) -> bool:
        layout, found = self.layout, self.found
        pattern = self.rule.pattern
        if not self.root.bits & pattern.size.choices or pattern.width not in (0, self.root.components):
            return False
        for node, parent, position in zip(layout.nodes[1:], layout.parents, placement):
            user, taken = cast("tuple[Alu, tuple[int, ...]]", found[parent])
            use = user.sources[position]
            value, channels, term = use.value, use.channels, node.term
            if not user.op.inputs[position].components:
                channels = tuple([channels[channel] for channel in taken])
            if not value.bits & node.size.choices or self.sizes.setdefault(node.size, value.bits) != value.bits:
                return False
            found.append(here := Swizzled(value, channels))
            if term.kind == "apply":
                if term.opcode.declaration.output.components > 1 and channels != (
                    term.channels or IDENTITY[value.components]
                ):
                    return False
            elif term.kind == "number":
                if set(_patterns(here) or ()) != {node.pattern(value.bits)}:
                    return False
            elif not _same(found[layout.places[term.name]], here):
                return False
        return True

    def is_allowed(self) -> bool:
        rule, is_relaxed = self.rule, True
        for at in self.layout.applies:
            instr, wanted = cast(Alu, self.found[at].value), self.layout.nodes[at].term.flags
            if wanted and not wanted <= instr.flags:
                return False
            is_relaxed = is_relaxed and AluFlag.RELAXED_PRECISION in instr.flags
            if instr.flags:
                if AluFlag.NO_REWRITE in instr.flags and not rule.is_lowering:  # which a driver cannot do without
                    return False
                if rule.late and instr.origins:  # a fusion gains too little to hide which operation this was
                    return False
                if rule.loses and (instr.exact or any(f"preserve:{loss}" in instr.flags for loss in rule.loses)):
                    return False
                self.flags |= instr.flags - WRAP_FLAGS
        if self.flags and not is_relaxed:
            self.flags -= {AluFlag.RELAXED_PRECISION}
        for at, test in self.layout.tests:
            if not test(self.found[at].value):
                return False
        for guard in rule.guards:
            verdict = self._value(guard, build=False)
            if isinstance(verdict, Swizzled) or not all(verdict):
                return False
        return self._pays()

    def suits(self, controls: FloatControls) -> bool:
        """A rule is proved for one way to treat denormals and to round, and leaves floats in other modes alone."""
        sizes = {node.bits(self.sizes) for node in self.layout.floats}
        if self.rule.loses and sizes & controls.preserve_specials:
            return False
        wanted = self.rule.controls
        flushes = controls.flush_denormals ^ wanted.flush_denormals
        return sizes.isdisjoint(flushes | controls.round_toward_zero ^ wanted.round_toward_zero)

    def _pays(self) -> bool:
        """Whether enough of the matched instructions have no other user, and are not outside the root's loop."""
        layout, root = self.layout, self.root
        if layout.least_freed <= 1:
            return True
        freed: set[object] = {root}
        for at in layout.applies[1:]:
            value = self.found[at].value
            same_loop = value.block is root.block or value.block.enclosing_loop is root.block.enclosing_loop
            if same_loop and at not in layout.kept and all(use.user in freed for use in value.uses):
                freed.add(value)
        return len(freed) >= layout.least_freed

    def rewrite(self) -> list[Instr]:
        """Replace the root, remove what only it used, and return the new instructions in order."""
        root = self.root
        result = self._operand(self._value(self.rule.replacement, build=True), root.bits)
        if result.channels != IDENTITY[result.value.components] and any(use.swizzle is None for use in root.uses):
            mov = root.function.shader.operations.alu["mov"]
            result = self._insert(Alu(mov, root.bits, root.components, [result]))
        root.replace_with(result)
        for value, _ in self.found:
            if not value.uses and not value.removed and isinstance(value, Alu | Const) and value.can_eliminate:
                value.remove()
        return self._inserted

    def _value(self, node: Node, *, build: bool) -> Swizzled | Patterns:
        """A node's components. What depends only on constants is worked out here, and costs no instruction."""
        identity = self.layout.identities[node]
        value = self._made.get(identity)
        if value is None:
            value = self._made[identity] = self._make(node, self.layout.places.get(identity), build)
        if node.term.channels and node.term.kind != "apply":
            value = _picked(value, node.term.channels)
        width = node.width or self.root.components
        if isinstance(value, Swizzled):
            return value if len(value.channels) == width else Swizzled(value.value, value.channels[:1] * width)
        return value if len(value) == width else value[:1] * width

    def _make(self, node: Node, place: int | None, build: bool) -> Swizzled | Patterns:
        term, bits = node.term, node.bits(self.sizes)
        if place is not None and (build or term.kind != "apply"):
            return _patterns(self.found[place]) or self.found[place]
        if term.kind == "number":
            return (node.pattern(bits),)
        if term.kind == "fact":
            subject = self.found[self.layout.places[term.arguments[0].name]]
            if term.name == "bits":
                return (subject.value.bits,)
            return tuple([getattr(known, term.name) & mask(bits) for known in self.ranges.of(subject)])
        op = term.opcode.at(bits)
        width = op.output.components or node.width or self.root.components
        sources = [self._value(argument, build=build) for argument in node.arguments]
        if not any(isinstance(source, Swizzled) for source in sources):
            folded = evaluate(op, node.operand_bits(self.sizes), cast("list[Patterns]", sources), width)
            if folded or not build:
                return _picked(folded, term.channels) if folded else (0,)
        operands = [self._operand(value, argument.bits(self.sizes)) for value, argument in zip(sources, node.arguments)]
        wanted = self.flags | term.flags if term.flags else self.flags
        flags = op.fitting_flags(wanted) | wanted & WRAP_FLAGS if wanted else NO_FLAGS
        return _picked(self._insert(Alu(op, bits, width, operands, flags)), term.channels)

    def _operand(self, value: Swizzled | Patterns, bits: int) -> Swizzled:
        return value if isinstance(value, Swizzled) else self._insert(Const(bits, value))

    def _insert(self, instr: Instr) -> Swizzled:
        instr.line, instr.debug = self.root.line, self.root.inherited_debug
        self._inserted.append(self.root.block.insert(instr, self.root))
        return Swizzled(instr, IDENTITY[instr.components])


def _picked(value: Swizzled | Patterns, channels: tuple[int, ...]) -> Swizzled | Patterns:
    if not channels:
        return value
    if isinstance(value, Swizzled):
        return Swizzled(value.value, tuple([value.channels[channel] for channel in channels]))
    return tuple([value[channel] for channel in channels])


def _patterns(operand: Swizzled) -> Patterns | None:
    values = operand.value.constant
    return values and tuple([values[channel] for channel in operand.channels])


def _same(one: Swizzled, other: Swizzled) -> bool:
    return one == other or (_patterns(one) or one) == (_patterns(other) or other)
