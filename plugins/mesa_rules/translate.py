"""From a rule in Mesa's language to nirkit's. All that Mesa allows a rule to change is decided here."""

from __future__ import annotations

import re
import struct
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from nirkit import AluOp, AluType, Operations, Rule, RuleError, Term, UnsupportedRule, constants, literal, op, variables
from nirkit.plugins.mesa_rules import conditions, opcodes
from nirkit.plugins.mesa_rules.options import promises_of

_LETTERS = "abcdefghijklmnop"
_CONDITIONS = r"(?:\((?P<conditions>[^)]+)\))?"
_EXPRESSION = re.compile(rf"(?P<mark>[~!])?(?P<name>\w+)(?:@(?P<bits>\d+))?{_CONDITIONS}(?:\.(?P<swizzle>[a-pw-z]))?")
_VARIABLE = re.compile(
    rf"(?P<constant>#)?(?P<name>[^\W\d_]+)(?:@(?P<type>u?int|bool|float)?(?P<bits>\d+)?)?{_CONDITIONS}"
    r"(?:\.(?P<swizzle>[a-pw-z]+))?"
)
_LOSSES = {"nsz": "sz", "nnan": "nan", "ninf": "inf"}
_FLAGS = {
    "no_signed_wrap": ("nsw",),
    "no_unsigned_wrap": ("nuw",),
    "preserve_sz": ("preserve:sz",),
    "preserve_nan_inf": ("preserve:nan", "preserve:inf"),
    "preserve_nan_inf_sz": ("preserve:nan", "preserve:inf", "preserve:sz"),
}
_HINTS = ("many-comm-expr", "ignore_exact", "vec1", "vec2", "vec3", "vec4")  # to Mesa's generator and matcher
_LOW_BITS = {"only_lower_8_bits_used": 0xFF, "only_lower_16_bits_used": 0xFFFF}
_FLOAT_FORMATS = {16: "e", 32: "f", 64: "d"}


class _ReadAgain(Exception):
    """With another `_Reading`, which has turned out to be the right one."""


class _NeverMatches(UnsupportedRule):
    def __init__(self, why: object) -> None:
        super().__init__(f"it can never match: {why}")


class _Reading(NamedTuple):
    operations: Operations
    width: int = 0  # of the instruction being replaced; 0 for any
    usual_sizes: bool = True  # leave out the sizes that an opcode has only in name, unless a rule asks for them
    either_zero: bool = False
    first_mention_only: bool = False
    constants: tuple[str, ...] = ()  # the variables that a later mention makes constant
    unpromised_sizes: tuple[int, ...] = ()  # only these, of which the rule's condition says nothing


def translate(rule: object, operations: Operations, *, predates_26: bool) -> list[tuple[Rule, str]]:
    """The rule as it reads, and as Mesa's matcher takes it where that differs. The widest comes last."""
    if not isinstance(rule, tuple | list) or not 2 <= len(rule) <= 4 or not isinstance(rule[0], tuple):
        raise RuleError("a rule is (pattern, replacement) or (pattern, replacement, condition)")
    condition = rule[2] if len(rule) > 2 else "true"
    if not isinstance(condition, str):
        raise RuleError(f"a rule's condition is a string of C, not {condition!r}")
    read = partial(_read, rule[0], rule[1], condition)
    try:
        first, as_written = read(_Reading(operations))
    except _NeverMatches:
        first, as_written = read(_Reading(operations, usual_sizes=False))
    readings, reading = [(as_written, "")], first.reading
    promised = promises_of(condition).sizes
    if promised and as_written.pattern.base == "float" and as_written.pattern.size in as_written.open_sizes:
        others = tuple(bits for bits in as_written.pattern.size.options() if bits not in promised)
        why = "its condition is on the float controls of another size"
        readings[:0] = [(read(reading._replace(unpromised_sizes=others))[1], why)] if others else []
    if first.has_late_conditions and predates_26:
        reading = reading._replace(first_mention_only=True)
        readings.append((read(reading)[1], "before Mesa 26, only a variable's first condition counts"))
    if first.zeros and predates_26:
        readings.append((read(reading._replace(either_zero=True))[1], "before Mesa 26, 0.0 also matches -0.0"))
    return readings


def _read(search: tuple[object, ...], replace: object, condition: str, reading: _Reading) -> tuple[_Translation, Rule]:
    translation = _Translation(reading)
    try:
        return translation, translation.rule(search, replace, condition)
    except _ReadAgain as again:
        return _read(search, replace, condition, again.args[0])


class _Translation:
    def __init__(self, reading: _Reading) -> None:
        self.reading = reading
        self.in_pattern = True
        self.bound: dict[str, tuple[Term, int]] = {}
        self.guards: list[Term] = []
        self.assumptions: list[Term] = []
        self.losses: set[str] = set()
        self.inexact = False
        self.zeros = 0
        self.has_late_conditions = False
        self.matched: list[AluOp] = []

    def rule(self, search: tuple[object, ...], replace: object, condition: str) -> Rule:
        promises = promises_of(condition)
        head = _parts(_EXPRESSION, search[0] if search else None, "an opcode")
        output = opcodes.named(head["name"], self.reading.operations).declaration.output
        width = output.components or self.reading.width
        pattern = self._expression(search, width, is_root=True)
        if self.reading.unpromised_sizes:
            pattern = pattern.sized(*self.reading.unpromised_sizes)
        else:
            self.losses |= promises.losses
        try:
            Rule(pattern, literal(0), components=self.reading.width)
        except RuleError as error:
            raise _NeverMatches(str(error).removeprefix(f"in the rule {pattern} -> 0: ")) from None
        self.in_pattern = False
        replacement = self._value(replace, output, width)
        for low_bits in (_LOW_BITS[name] for name in _conditions(head) if name in _LOW_BITS):
            pattern, replacement = pattern & literal(low_bits), replacement & literal(low_bits)
        # A lowering that a driver asks for happens "regardless of precision", and so has no `~`.
        is_lowering = condition != "true" and len(self.matched) == 1 and len(self.bound) == len(search) - 1
        is_approximate = any(declared.approximate for declared in self.matched)
        self.losses |= {"rounding"} if is_lowering or is_approximate else set()
        self.inexact |= is_lowering and is_approximate
        try:
            return Rule(
                pattern,
                replacement,
                when=self.guards or None,
                assumes=self.assumptions,
                loses=" ".join(self.losses),
                inexact=self.inexact,
                eager=True,
                components=self.reading.width,
                controls=promises.controls,
            )
        except RuleError as error:
            raise RuleError(str(error).removeprefix(f"in the rule {pattern} -> {replacement}: ")) from None

    def _needs_width(self, width: int) -> Exception:
        """For a rule that makes sense only on an instruction of this many components."""
        if self.reading.width == 1:
            return UnsupportedRule("its parts differ in their number of components")
        return _ReadAgain(self.reading._replace(width=width))

    def _value(self, value: object, read_as: AluType, width: int) -> Term:
        if isinstance(value, tuple):
            return self._expression(value, width)
        if isinstance(value, str):
            return self._variable(_parts(_VARIABLE, value, "a variable"), read_as, width)
        if isinstance(value, bool):
            return literal(value).sized(1)
        if isinstance(value, float) and self.in_pattern:
            return self._matched_float(value)
        if isinstance(value, int | float):
            return literal(value)
        raise RuleError(f"expected an expression, a variable or a number, found {value!r}")

    def _matched_float(self, number: float) -> Term:
        """The matcher compares as doubles, so it finds a float only at the sizes that hold it exactly."""
        self.zeros += number == 0
        if number == 0 and self.reading.either_zero:
            (zero,) = constants(f"zero{self.zeros}")
            self.guards.append(op.feq(zero, 0))
            return zero
        if sizes := [bits for bits in _FLOAT_FORMATS if _is_exact(number, bits)]:
            return literal(number).sized(*sizes)
        raise _NeverMatches("nothing equals NaN")

    def _expression(self, expression: tuple[object, ...], width: int, *, is_root: bool = False) -> Term:
        parts = _parts(_EXPRESSION, expression[0] if expression else None, "an opcode")
        opcode = opcodes.named(parts["name"], self.reading.operations, in_pattern=self.in_pattern)
        declared, sources = opcode.declaration, expression[1:]
        if len(sources) != len(declared.inputs):
            raise RuleError(f"{parts['name']} takes {len(declared.inputs)} sources, not {len(sources)}")
        arguments = [self._value(each, kind, kind.components or width) for kind, each in zip(declared.inputs, sources)]
        term = opcode.apply(arguments, usual_sizes=self.in_pattern and self.reading.usual_sizes)
        if self.in_pattern:
            self.matched.append(declared)
            self.inexact |= parts["name"] in opcodes.TO_MEDIUM_FLOAT
            self.losses |= {"sz"} if parts["name"] == "fsign" else set()  # which may give either zero
        term = self._marked(term.sized(int(parts["bits"])) if parts["bits"] else term, parts, is_root)
        components = declared.output.components
        if parts["swizzle"] and self.in_pattern and width != 1:
            raise self._needs_width(1)
        if components > 1 and parts["swizzle"]:
            return term.swizzled(parts["swizzle"])
        if components > 1 and not width:
            raise self._needs_width(components if self.in_pattern else 1)
        return term.swizzled(_LETTERS[:width]) if components > width > 0 else term

    def _marked(self, term: Term, parts: re.Match[str], is_root: bool) -> Term:
        flags = ["exact"] if parts["mark"] == "!" and not self.in_pattern else []
        self.inexact |= self.in_pattern and parts["mark"] == "~"
        for name in _conditions(parts):
            if name in _FLAGS and self.in_pattern == name.endswith("_wrap"):
                flags += _FLAGS[name]
            elif not self.in_pattern or name in _HINTS or name in _FLAGS or (name in _LOW_BITS and is_root):
                continue
            elif name in _LOSSES:
                self.losses.add(_LOSSES[name])
            elif name == "is_only_used_as_float_nsz" and is_root:
                self.losses.add("sz")
                term = _on_use(term, name)
            elif name == "contract":
                self.inexact = True
            else:
                term = _on_use(term, name)
        try:
            return term.flagged(*flags) if flags else term
        except RuleError:
            raise UnsupportedRule(f"unknown condition '{parts['conditions']}' on {parts['name']}") from None

    def _variable(self, parts: re.Match[str], read_as: AluType, width: int) -> Term:
        name = parts["name"]
        if name not in self.bound:
            if not self.in_pattern:
                raise RuleError(f"the variable '{name}' is not in the pattern")
            (term,) = constants(name) if name in self.reading.constants or parts["constant"] else variables(name)
            self.bound[name] = term, width
            term = self._with_conditions(term, parts, read_as, width)
        else:
            term, bound_width = self.bound[name]
            if self.in_pattern and not self.reading.first_mention_only:
                guards = len(self.guards)
                term = self._with_conditions(term, parts, read_as, bound_width)
                self.has_late_conditions |= len(self.guards) > guards
            term = self._fitted(term, bound_width, width, "" if self.in_pattern else parts["swizzle"] or "")
        bits = parts["bits"] or (parts["type"] == "bool" and "1")
        return term.sized(int(bits)) if bits else term

    def _with_conditions(self, term: Term, parts: re.Match[str], read_as: AluType, width: int) -> Term:
        subject, needs_constant = conditions.Subject(term, read_as.base, width), bool(parts["constant"])
        if parts["type"]:
            self.assumptions += [op.ieq(term, 0) | op.ieq(term, -1)] if parts["type"] == "bool" else []
            term = term.where(partial(conditions.has_type, parts["type"].replace("uint", "int")))
        for name in _conditions(parts):
            guard = conditions.on_value(name, subject, is_constant=bool(parts["constant"]))
            if guard is None:
                term = _on_use(term, name)
            elif str(guard) not in map(str, self.guards):
                self.guards.append(guard)
                needs_constant = True  # the pass can test no other value, and to a proof a constant is any value
        if needs_constant and term.kind != "constant":
            raise _ReadAgain(self.reading._replace(constants=(*self.reading.constants, term.name)))
        return term

    def _fitted(self, term: Term, bound_width: int, width: int, swizzle: str) -> Term:
        """A place takes as many components of a variable as it needs, from the first on."""
        if not swizzle and (width == bound_width or (bound_width == 1 and not self.in_pattern)):
            return term
        if not width or not bound_width:
            raise self._needs_width((width or bound_width) if self.in_pattern else 1)
        if self.in_pattern or (not swizzle and width > bound_width):
            raise UnsupportedRule(
                f"the variable '{term}' has {bound_width} components in one place, {width} in another"
            )
        channels = [_LETTERS.index(letter) if letter in _LETTERS else "xyzw".index(letter) for letter in swizzle]
        channels = [*channels, *[0] * width] if swizzle else list(range(width))
        return term.swizzled("".join(_LETTERS[channel] for channel in channels[:width]))


def _parts(syntax: re.Pattern[str], text: object, what: str) -> re.Match[str]:
    if not isinstance(text, str) or not (parts := syntax.fullmatch(text)):
        raise RuleError(f"expected {what}, found {text!r}")
    return parts


def _conditions(parts: re.Match[str]) -> list[str]:
    return [name.strip() for name in parts["conditions"].split(",")] if parts["conditions"] else []


def _on_use(term: Term, condition: str) -> Term:
    if condition not in conditions.ON_USE:
        raise UnsupportedRule(f"unknown condition '{condition}'")
    return term.where(conditions.ON_USE[condition])


def _is_exact(number: float, bits: int) -> bool:
    with suppress(OverflowError):
        return struct.unpack(_FLOAT_FORMATS[bits], struct.pack(_FLOAT_FORMATS[bits], number)) == (number,)
    return False
