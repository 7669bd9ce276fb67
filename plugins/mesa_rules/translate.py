"""From a rule in Mesa's language to nirkit's. All that Mesa allows a rule to change is decided here."""

from __future__ import annotations

import re
import struct
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from nirkit import AluOp, AluType, Operations, Rule, RuleError, Term, UnsupportedRule, constants, literal, op, variables
from nirkit.plugins.mesa_rules import conditions, opcodes
from nirkit.plugins.mesa_rules.c_syntax import conjuncts, is_on_shader, parsed
from nirkit.plugins.mesa_rules.options import promises_of
from nirkit.plugins.mesa_rules.program import TestStatus, When
from nirkit.plugins.mesa_rules.when import guard_of, values_read_by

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
_C_TYPES = ("uint", "int", "float", "bool")  # that a `when` reads a constant as
_AS_FLOAT = ("is_only_used_as_float", "is_only_used_as_float_nsz")
_FLOAT_FORMATS = {16: "e", 32: "f", 64: "d"}


class _ReadAgain(Exception):
    """With another `_Reading`, which has turned out to be the right one."""


class NeverMatches(UnsupportedRule):
    def __init__(self, why: object) -> None:
        super().__init__(f"it can never match: {why}")


class Transform(NamedTuple):
    """A rule's parts, by Mesa's names for them."""

    search: tuple[object, ...]
    replace: object
    condition: str = "true"
    when: str = ""
    status: TestStatus = TestStatus.PASS


def transform_of(rule: object) -> Transform:
    if not isinstance(rule, tuple | list) or len(rule) < 2 or not isinstance(rule[0], tuple):
        raise RuleError("a rule is (pattern, replacement), and then any of a condition, a when() and a test status")
    parts: dict[str, Any] = {}
    for extra in rule[2:]:
        if isinstance(extra, When) and isinstance(extra.expr, str):
            parts["when"] = extra.expr
        elif isinstance(extra, str | TestStatus):
            parts["condition" if isinstance(extra, str) else "status"] = extra
        else:
            raise RuleError(f"a rule's condition is a string of C, not {extra!r}")
    return Transform(rule[0], rule[1], **parts)


class _Reading(NamedTuple):
    operations: Operations
    predates_26: bool
    width: int = 0  # of the instruction being replaced; 0 for any
    usual_sizes: bool = True  # leave out the sizes that an opcode has only in name, unless a rule asks for them
    either_zero: bool = False
    first_mention_only: bool = False
    constants: tuple[str, ...] = ()  # the variables that a later mention makes constant
    unpromised_sizes: tuple[int, ...] = ()  # only these, of which the rule's condition says nothing


def translate(rule: object, operations: Operations, *, predates_26: bool) -> list[tuple[Rule, str]]:
    """The rule as it reads, and as Mesa's matcher takes it where that differs. The widest comes last."""
    transform = transform_of(rule)
    read = partial(_read, transform)
    try:
        first, as_written = read(_Reading(operations, predates_26))
    except NeverMatches:
        first, as_written = read(_Reading(operations, predates_26, usual_sizes=False))
    readings, reading = [(as_written, "")], first.reading
    promised = promises_of(transform.condition, transform.when).sizes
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


def _read(transform: Transform, reading: _Reading) -> tuple[_Translation, Rule]:
    translation = _Translation(reading)
    try:
        return translation, translation.rule(transform)
    except _ReadAgain as again:
        return _read(transform, again.args[0])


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
        self.c_types: dict[str, str] = {}
        self.undefined: list[Term] = []

    def rule(self, transform: Transform) -> Rule:
        search, replace, condition, when, _ = transform
        promises = promises_of(condition, when)
        head = _parts(_EXPRESSION, search[0] if search else None, "an opcode")
        output = opcodes.named(head["name"], self.reading.operations).declaration.output
        width = output.components or self.reading.width
        pattern = self._expression(search, width, is_root=True)
        as_float = any(name in _AS_FLOAT for name in _conditions(head))
        pattern = pattern.sized(*_FLOAT_FORMATS) if as_float else pattern
        if self.reading.unpromised_sizes:
            pattern = pattern.sized(*self.reading.unpromised_sizes)
        else:
            self.losses |= promises.losses
        try:
            Rule(pattern, literal(0), components=self.reading.width)
        except RuleError as error:
            raise NeverMatches(str(error).removeprefix(f"in the rule {pattern} -> 0: ")) from None
        self.in_pattern = False
        if when:
            self.guards += self._guards_of(when, pattern)
        replacement = self._value(replace, output, width)
        for low_bits in (_LOW_BITS[name] for name in _conditions(head) if name in _LOW_BITS):
            pattern, replacement = pattern & literal(low_bits), replacement & literal(low_bits)
        # A lowering that a driver asks for happens "regardless of precision", and so has no `~`.
        is_lowering = condition != "true" and len(self.matched) == 1 and len(self.bound) == len(search) - 1
        is_approximate = any(declared.approximate for declared in self.matched)
        if is_lowering or is_approximate:
            self.losses |= {"rounding"}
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
                as_float=as_float,
                undefined=self.undefined,
            )
        except RuleError as error:
            raise RuleError(str(error).removeprefix(f"in the rule {pattern} -> {replacement}: ")) from None

    def _guards_of(self, when: str, pattern: Term) -> list[Term]:
        tree, bound = parsed(when), {name: term for name, (term, _) in self.bound.items()}
        try:
            if tree is None:
                raise UnsupportedRule("it has syntax that is unknown")
            parts = conjuncts(tree)
            for part in filter(is_on_shader, parts):
                if mixed := values_read_by(part, bound):
                    raise UnsupportedRule(f"one part of it is about both the shader and '{mixed[0]}'")
            guards = [guard_of(part, bound, self.c_types) for part in parts if not is_on_shader(part)]
            Rule(pattern, literal(0), when=guards, components=self.reading.width)
        except RuleError as error:
            reason = str(error).removeprefix(f"in the rule {pattern} -> 0: ")
            raise UnsupportedRule(f"its when() cannot be translated: {reason}") from None
        return guards

    def _needs_width(self, width: int) -> Exception:
        """For a rule that makes sense only on an instruction of this many components."""
        if self.reading.width == 1:
            return UnsupportedRule("its parts differ in their number of components")
        return _ReadAgain(self.reading._replace(width=width))

    def _value(self, value: object, read_as: AluType, width: int, channel: int | None = None) -> Term:
        """With a `channel`, only that component of it is wanted."""
        if isinstance(value, tuple):
            return self._expression(value, width, channel=channel)
        if isinstance(value, str):
            return self._variable(_parts(_VARIABLE, value, "a variable"), read_as, width, channel)
        if isinstance(value, bool):
            return literal(value).sized(1)
        if isinstance(value, float) and self.in_pattern:
            return self._matched_float(value)
        if isinstance(value, int) and value and self.in_pattern and self.reading.usual_sizes:
            return literal(value).sized(*[bits for bits in (1, 8, 16, 32) if value % (1 << bits)], 64)  # not cut to 0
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
        raise NeverMatches("nothing equals NaN")

    def _expression(
        self, expression: tuple[object, ...], width: int, *, is_root: bool = False, channel: int | None = None
    ) -> Term:
        parts = _parts(_EXPRESSION, expression[0] if expression else None, "an opcode")
        opcode = opcodes.named(parts["name"], self.reading.operations)
        declared, sources = opcode.declaration, expression[1:]
        if len(sources) != len(declared.inputs):
            raise RuleError(f"{parts['name']} takes {len(declared.inputs)} sources, not {len(sources)}")
        if parts["swizzle"] and not self.in_pattern:
            channel = _channel(parts["swizzle"])
        arguments = [
            self._value(each, kind, kind.components or width, None if kind.components else channel)
            for kind, each in zip(declared.inputs, sources)
        ]
        term = opcode.apply(arguments, usual_sizes=self.in_pattern and self.reading.usual_sizes)
        if self.in_pattern:
            self.matched.append(declared)
            self.inexact |= parts["name"] in opcodes.TO_MEDIUM_FLOAT
            if parts["name"] == "fsign":  # which may give either zero
                self.losses |= {"sz"}
        term = self._marked(term.sized(int(parts["bits"])) if parts["bits"] else term, parts, is_root)
        components = declared.output.components
        if parts["swizzle"] and self.in_pattern and width != 1:
            raise self._needs_width(1)
        if components > 1 and (parts["swizzle"] or channel is not None):
            return term.swizzled(parts["swizzle"] or _LETTERS[channel or 0])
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

    def _variable(self, parts: re.Match[str], read_as: AluType, width: int, channel: int | None) -> Term:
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
            swizzle = "" if self.in_pattern else parts["swizzle"] or ""
            if channel is not None and bound_width != 1:
                swizzle = (swizzle or _LETTERS).ljust(len(_LETTERS), "x")[channel]
            term = self._fitted(term, bound_width, width, swizzle)
        if parts["constant"]:
            written = [condition for condition in _conditions(parts) if condition in _C_TYPES]
            if written or (name not in self.c_types and read_as.base in ("float", "bool")):
                self.c_types[name] = written[0] if written else read_as.base
        bits = parts["bits"] or (parts["type"] == "bool" and "1")
        return term.sized(int(bits)) if bits else term

    def _with_conditions(self, term: Term, parts: re.Match[str], read_as: AluType, width: int) -> Term:
        subject, needs_constant = conditions.Subject(term, read_as.base, width), bool(parts["constant"])
        if parts["type"]:
            if parts["type"] == "bool":
                self.assumptions.append(op.ieq(term, 0) | op.ieq(term, -1))
            term = term.where(partial(conditions.has_type, parts["type"].replace("uint", "int")))
        for name in _conditions(parts):
            if name in _C_TYPES and parts["constant"]:
                continue
            if name == "is_undef":
                self.undefined.append(term)
            meant = conditions.BEFORE_26.get(name, name) if self.reading.predates_26 else name
            guard = conditions.on_value(meant, subject, is_constant=bool(parts["constant"]))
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
        channels = [*map(_channel, swizzle), *[0] * width] if swizzle else list(range(width))
        return term.swizzled("".join(_LETTERS[channel] for channel in channels[:width]))


def _channel(letter: str) -> int:
    return _LETTERS.index(letter) if letter in _LETTERS else "xyzw".index(letter)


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
