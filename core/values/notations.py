"""How the value of an intrinsic's index is read and printed."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from nirkit.core.numbers import channel_letters, channels_of
from nirkit.core.values.alu_flags import NO_FLAGS, AluFlag, read_float_flags, write_alu_flags
from nirkit.core.values.literals import DECIMAL, Misspelt, read_integer, read_scalar, write_scalar
from nirkit.core.values.slots import IoSemantics
from nirkit.core.values.words import Access, Ordering, Word, Words, words_of


class Notation(NamedTuple):
    """`Notation(float)` or `Notation(MyWord)` is enough for a type that `str` prints.

    `read` gets the text, or whatever a builder was given, and raises ValueError for what it does not know.
    That is then kept as text, and passes leave its instruction alone. The value must be immutable.
    """

    read: Callable[[Any], Any]
    write: Callable[[Any], str] = str


def _integer(given: str | int) -> int:
    if isinstance(given, bool):
        return int(given)
    return given if isinstance(given, int) else read_integer(given)


def _integer_or_text(given: Any) -> Any:
    try:
        return _integer(given)
    except (ValueError, TypeError):
        return given


def _boolean(given: str | int) -> bool:
    value = read_scalar(given) if isinstance(given, str) else given
    if value not in (0, 1):
        raise ValueError(f"'{given}' is neither true nor false")
    return bool(value)


NUMBER = Notation(_integer)
NUMBER_OR_TEXT = Notation(_integer_or_text)
BOOLEAN = Notation(_boolean, write_scalar)
SEMANTICS = Notation(lambda given: given if isinstance(given, IoSemantics) else IoSemantics.read(str(given)))


def one_of(kind: type[Word]) -> Notation:
    """Older releases print a number, whose meaning is not known."""
    return Notation(lambda given: kind(str(given)))


def set_of(kind: type[Word], empty: str) -> Notation:
    """Words joined by `|`, or `empty` if there are none."""

    def read(given: str | int | Iterable[str]) -> Words[Any]:
        words = str(given).split("|") if isinstance(given, str | int) else given
        return Words() if words in ([empty], ["0"], [""]) else words_of(kind, words)

    return Notation(read, lambda words: "|".join(words.order) or empty)


# Memory semantics, which Mesa starts with NONE if there is neither ACQ nor REL

_ORDERING_WORDS = set_of(Ordering, "NONE")


def _lacks_order(words: Iterable[str]) -> bool:
    return all(Ordering(word).known and word not in (Ordering.ACQUIRE, Ordering.RELEASE) for word in words)


def _orderings(given: str | int | Iterable[str]) -> Words[Ordering]:
    words: Words[Ordering] = _ORDERING_WORDS.read(given)
    rest = [word for word in words.order if word != "NONE"]
    return Words(rest) if _lacks_order(rest) else words


def _write_orderings(words: Words[Ordering]) -> str:
    return "|".join(["NONE", *words.order] if _lacks_order(words) else words.order)


ORDERINGS = Notation(_orderings, _write_orderings)


# Write masks


def _write_mask(given: str | int) -> int:
    if isinstance(given, int) or DECIMAL.fullmatch(given) or given.startswith("0x"):
        return int(_integer(given))
    channels = channels_of(given)
    if channels is None:
        raise Misspelt(f"expected a write mask such as 'xz', found '{given}'", given)
    return sum(1 << channel for channel in set(channels))


def mask_letters(mask: int, components: int = 4) -> str:
    letters = channel_letters(max(components, mask.bit_length()))
    return "".join(letter for channel, letter in enumerate(letters) if mask >> channel & 1)


MASK = Notation(_write_mask, mask_letters)


# Access qualifiers

# Where they are printed as a number. These bits have meant the same in every release, and the higher ones have not.
_ACCESS_BITS = {
    Access.COHERENT: 1, Access.RESTRICT: 2, Access.VOLATILE: 4, Access.READONLY: 16, Access.WRITEONLY: 8,
    Access.NON_UNIFORM: 32, Access.REORDERABLE: 64,
}  # fmt: skip
_ACCESS_WORDS = set_of(Access, "none")


def _access(given: str | int | Iterable[str]) -> Words[Access]:
    number = _integer_or_text(given)
    if not isinstance(number, int):
        words: Words[Access] = _ACCESS_WORDS.read(given)
        return words
    names: list[str] = [word for word, bit in _ACCESS_BITS.items() if number & bit]
    if rest := number & ~sum(_ACCESS_BITS.values()):
        names.append(str(rest))
    return words_of(Access, names)


def _access_number(words: Words[Access]) -> str:
    """A word that has no sure bit keeps the whole set in words."""
    bits = [_ACCESS_BITS.get(word) or _integer_or_text(word) for word in words]
    return str(sum(bits)) if all(isinstance(bit, int) for bit in bits) else _ACCESS_WORDS.write(words)


ACCESS = Notation(_access, _ACCESS_WORDS.write)
ACCESS_NUMBER = Notation(_access, _access_number)


# Those with a syntax of their own


def _float_flags(given: str | Iterable[str]) -> frozenset[str]:
    if not isinstance(given, str):
        return frozenset(map(AluFlag, given))
    if not (flags := read_float_flags(given)) and given != "fp-fast-math":
        raise ValueError(f"'{given}' holds no float flags")
    return flags or NO_FLAGS


def _matrix_type(given: object) -> str:
    if not re.fullmatch(r"coopmat<[^<>]*>(#\d+)?", str(given)):
        raise ValueError(f"'{given}' is no cooperative matrix")
    return str(given)


def _lanes(given: str | int | tuple[int, ...]) -> tuple[int, ...]:
    """Four lanes of a quad, or the three masks that are applied to a lane's number: and, or, xor."""
    if isinstance(given, tuple):
        return given
    text = str(given).zfill(4)
    found = re.fullmatch(r"([0-3])([0-3])([0-3])([0-3])", text) or re.fullmatch(
        r"\(\(id & (\d\d?)\) \| (\d\d?)\) \^ (\d\d?)", text
    )
    if not found:
        raise ValueError(f"'{given}' names no lanes")
    return tuple(map(int, found.groups()))


class Capture(NamedTuple):
    """Where transform feedback puts a run of an output's components."""

    component: int
    components: int
    buffer: int
    offset: int  # in bytes

    def __str__(self) -> str:
        last = self.component + self.components - 1
        run = f"components={self.component}..{last}" if self.components > 1 else f"component={last}"
        return f"{run} buffer={self.buffer} offset={self.offset}"


def _captures(given: str | tuple[Capture, ...]) -> tuple[Capture, ...]:
    if not isinstance(given, str):
        return tuple(given)
    runs = re.findall(r"=(\d)(?:\.\.(\d))? buffer=(\d) offset=(\d{1,9})", given)
    captures = tuple([Capture(int(a), int(b or a) - int(a) + 1, int(buffer), int(at)) for a, b, buffer, at in runs])
    if CAPTURES.write(captures) != given:
        raise ValueError(f"'{given}' lists no captures")
    return captures


CAPTURES: Notation = Notation(_captures, lambda captures: f"({', '.join(map(str, captures))})")
FLOAT_FLAGS = Notation(_float_flags, lambda flags: write_alu_flags(flags)[1] or "fp-fast-math")
MATRIX_TYPE = Notation(_matrix_type)
LANES = Notation(_lanes, lambda lanes: ("{}{}{}{}" if len(lanes) == 4 else "((id & {}) | {}) ^ {}").format(*lanes))
