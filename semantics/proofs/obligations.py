"""What a rule must keep to, by `refinement`. Each is a boolean subterm, so testing and the solver ask the same."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

from nirkit.core.ops.alu import BOOL1, INFINITY, AluOp, AluType
from nirkit.core.ops.formula import Number
from nirkit.core.ops.operations import portable_operations
from nirkit.core.values.alu_flags import NO_FLAGS, WRAP_FLAGS
from nirkit.semantics.proofs.instance import Instance, Picked, Side, Subterm
from nirkit.semantics.refinement import lost_float, same_float, undefined_float, wraps

_USUAL = {16: (2.0**-14, 65504.0), 32: (2.0**-40, 2.0**40), 64: (2.0**-40, 2.0**40)}


@cache
def _is_extreme(bits: int) -> AluOp:
    def test(x: Number) -> Number:
        return (x != x) | (x != 0) & (abs(x) < _USUAL[bits][0]) | (abs(x) > _USUAL[bits][1])

    return AluOp(f"extreme float{bits}", (AluType("float", bits),), BOOL1, "", meaning=test)


class Obligations:
    """`shadows` are the constants for which earlier rules come first."""

    def __init__(self, instance: Instance, shadows: Sequence[Mapping[str, int]] = ()) -> None:
        self.instance = instance
        before, after, either = instance.before, instance.after, instance.any
        is_undefined = self._spoiled(before, lambda each: [each.undefined[0]] if each.undefined else [])
        self.is_excused = either([is_undefined, *self._wraps(before), *self._lost(before)])
        self.meets_lost = either(self._lost(after))
        self.wraps = either(self._wraps(after))
        self.differs = self._differs(keeps_signed_zero="sz" not in instance.rule.loses)
        self.differs_beyond_zeros = self._differs(keeps_signed_zero=False)
        self.frees_float = self._frees_float()
        unlike = [[self._is_not(instance.inputs[name].whole, bits) for name, bits in each.items()] for each in shadows]
        self.is_shadowed = either(map(self._none, unlike))
        varying = [each for each in before.floats if each.op or each.name]
        self.is_extreme = either(instance.apply(_is_extreme(each.bits), each.bits, each.whole) for each in varying)

    def _none(self, booleans: Iterable[Picked]) -> Picked:
        return self.instance.apply("inot", 1, self.instance.any(booleans))

    def _is_not(self, value: Picked, pattern: int) -> Picked:
        bits = value.subterm.bits
        return self.instance.apply("ine", bits, value, self.instance.constant(pattern, bits, len(value.channels)))

    def _spoiled(self, side: Side, own: Callable[[Subterm], Iterable[Picked]]) -> Picked:
        """Whether the result is computed from a subterm of which one of its `own` tests holds."""
        found: dict[Subterm, Picked] = {}
        for each in side.subterms:
            inherited = [found[source.subterm] for source in each.sources]
            if each.op and each.op.is_boolean_select and each.width == 1 and inherited[1] != inherited[2]:
                inherited[1:] = [self.instance.apply("bcsel", 1, self._is_not(each.sources[0], 0), *inherited[1:])]
            found[each] = self.instance.any([*inherited, *own(each)])
        return found[side.result.subterm]

    def _wraps(self, side: Side) -> Iterator[Picked]:
        for each in side.subterms:
            for flag in sorted(each.flags & WRAP_FLAGS):
                assert each.op
                yield self.instance.apply(wraps(each.op, flag), each.operand_bits, *each.sources)

    def _lost(self, side: Side) -> Iterator[Picked]:
        for each in side.floats:
            if test := lost_float(each.bits, self.instance.rule.loses):
                yield self.instance.apply(test, each.bits, each.whole)

    def _differs(self, *, keeps_signed_zero: bool) -> Picked:
        """A variable that is undefined can be, in the pattern, any number or variable that the replacement has."""
        instance, rule, bits = self.instance, self.instance.rule, self.instance.bits
        numbers = dict.fromkeys(each.pattern for each in instance.after.subterms if not (each.op or each.name))
        choices: list[dict[str, int | Subterm]] = []
        for term in rule.undefined:
            own = instance.inputs[term.name]
            others = [each for each in instance.after.subterms if each.name and each is not own]
            fitting = [each for each in others if (each.bits, each.width) == (own.bits, own.width)]
            choices += [{term.name: number} for number in numbers]
            choices += [{term.name: variable} for variable in fitting]
        results = [instance.before.result, *(instance.side(rule.pattern, choice).result for choice in choices)]
        same = same_float(bits, keeps_signed_zero) if instance.is_float else "ieq"
        unlike = [
            instance.apply("inot", 1, instance.apply(same, bits, each, instance.after.result)) for each in results
        ]
        return self._none(self._none([components]) for components in unlike)

    def _frees_float(self) -> Picked:
        """Whether the replacement takes for a float, and so may flush or ignore, what the pattern takes for bits.

        New instructions get the flags of the matched ones, so this is about a match with none.
        """
        instance, bits = self.instance, _carrying_bits(self.instance)
        inherited = (
            INFINITY if instance.before.floats or instance.rule.as_float else NO_FLAGS
        )  # Mesa's binds any opcode

        def tests(op: AluOp | None, flags: frozenset[str], floats: Iterable[Picked]) -> Iterator[Picked]:
            for each in floats:
                size = each.subterm.bits
                if op and (test := undefined_float(op, size, size, flags | inherited, instance.rule.controls)):
                    yield instance.apply(test, size, each)

        def taken(each: Subterm) -> Iterator[Picked]:
            return tests(each.op, each.flags, [source for source in _sources(each, "float") if source.subterm in bits])

        was_free = [self._spoiled(instance.before, lambda each: tests(each.op, NO_FLAGS, _sources(each, "float")))]
        if instance.rule.as_float:
            was_free += tests(portable_operations().alu["fneg"], NO_FLAGS, [instance.before.result])
        is_free = self._spoiled(instance.after, taken)
        return self._none([*was_free, self._none([is_free])]) if is_free.subterm.op else is_free


def _sources(subterm: Subterm, *bases: str) -> list[Picked]:
    """Those that it reads as one of these types. A move or a selection only hands some on, whose type is "any"."""
    op = subterm.op
    handed_on = 0 if op and op.is_move else 1 if op and op.selection else len(subterm.sources)
    types = [kind.base if at < handed_on else "any" for at, kind in enumerate(op.inputs if op else ())]
    return [source for base, source in zip(types, subterm.sources) if base in bases]


def _carrying_bits(instance: Instance) -> set[Subterm]:
    """The variables that the pattern uses as more than floats, and what the replacement makes of their bits."""
    used = set() if instance.rule.as_float else {instance.before.result.subterm}
    for each in reversed(instance.before.subterms):
        used |= {source.subterm for source in _sources(each, "int", "uint", "any" if each in used else "")}
    carrying = {each for each in used if each.name}
    for each in instance.after.subterms:
        if not each.gives_float and any(source.subterm in carrying for source in _sources(each, "int", "uint", "any")):
            carrying.add(each)
    return carrying
