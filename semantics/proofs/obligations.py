"""What a rule must keep to, by `refinement`. Each is a boolean subterm, so testing and the solver ask the same."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

from nirkit.core.ops.alu import BOOL1, INFINITY, NAN, AluOp, AluType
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
        self.is_shadowed = either(self._none(self._unlike(constants)) for constants in shadows)
        varying = [each for each in before.floats if each.op or each.name]
        self.is_extreme = either(instance.apply(_is_extreme(each.bits), each.bits, each.whole) for each in varying)

    def _none(self, booleans: Iterable[Picked]) -> Picked:
        return self.instance.apply("inot", 1, self.instance.any(booleans))

    def _unlike(self, constants: Mapping[str, int]) -> Iterator[Picked]:
        for name, pattern in constants.items():
            each = self.instance.inputs[name]
            yield self.instance.apply(
                "ine", each.bits, each.whole, self.instance.constant(pattern, each.bits, each.width)
            )

    def _spoiled(self, side: Side, own: Callable[[Subterm], Iterable[Picked]]) -> Picked:
        """Whether the result is computed from a subterm of which one of its `own` tests holds."""
        found: dict[Subterm, Picked] = {}
        for each in side.subterms:
            inherited = [found[source.subterm] for source in each.sources]
            is_choice = each.op and each.op.is_boolean_select and each.width == 1
            if is_choice and inherited[1] != inherited[2]:
                selector = each.sources[0]
                size = selector.subterm.bits
                is_first = self.instance.apply("ine", size, selector, self.instance.constant(0, size))
                inherited[1:] = [self.instance.apply("bcsel", 1, is_first, *inherited[1:])]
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
        """A variable that is undefined can be, in the pattern, any number that the replacement has in its place."""
        instance, rule, bits = self.instance, self.instance.rule, self.instance.bits
        numbers = dict.fromkeys(each.pattern for each in instance.after.subterms if not (each.op or each.name))
        choices = [{term.name: number} for term in rule.undefined for number in numbers]
        results = [instance.before.result, *(instance.side(rule.pattern, choice).result for choice in choices)]
        same = same_float(bits, keeps_signed_zero) if instance.is_float else "ieq"
        unlike = [
            instance.apply("inot", 1, instance.apply(same, bits, each, instance.after.result)) for each in results
        ]
        return self._none(self._none([components]) for components in unlike)

    def _frees_float(self) -> Picked:
        """Whether the replacement takes for a float, and so may flush or ignore, what the pattern only passes on.

        New instructions get the flags of the matched ones, so this is about a match with none.
        """
        instance, result = self.instance, self.instance.before.result
        reads_floats = instance.rule.as_float or any(each.op and each.op.on_floats for each in instance.before.subterms)
        inherited = INFINITY if reads_floats else NO_FLAGS  # Mesa's flag binds all opcodes alike

        def tests(op: AluOp, bits: int, flags: frozenset[str], floats: Iterable[Picked]) -> Iterator[Picked]:
            for each in floats:
                size = each.subterm.bits
                if test := undefined_float(op, bits, size, flags | inherited, instance.rule.controls):
                    yield instance.apply(test, size, each)

        def in_pattern(each: Subterm) -> Iterable[Picked]:
            floats = [*_float_sources(each), each.whole] if each.gives_float else _float_sources(each)
            return tests(each.op, each.operand_bits, NO_FLAGS, floats) if each.op else ()

        def in_replacement(each: Subterm) -> Iterable[Picked]:
            varying = [source for source in _float_sources(each) if source.subterm.op or source.subterm.name]
            taken = [source for source in varying if not source.subterm.gives_float]
            return tests(each.op, each.operand_bits, each.flags & (NAN | INFINITY), taken) if each.op else ()

        was_free = [self._spoiled(instance.before, in_pattern)]
        if instance.rule.as_float:
            was_free += tests(portable_operations().alu["fcanonicalize"], instance.bits, NO_FLAGS, [result])
        return self._none([*was_free, self._none([self._spoiled(instance.after, in_replacement)])])


def _float_sources(subterm: Subterm) -> list[Picked]:
    """A selection only hands its other sources on."""
    kinds = () if not subterm.op else subterm.op.inputs[:1] if subterm.op.selection else subterm.op.inputs
    return [source for kind, source in zip(kinds, subterm.sources) if kind.base == "float"]
