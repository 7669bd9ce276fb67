"""The indices of one intrinsic instruction, read and printed by their declarations."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from nirkit.core.ops.indices import INDICES
from nirkit.core.ops.intrinsic import Index, IndexValue, Intrinsic
from nirkit.core.values.literals import DECIMAL, Misspelt
from nirkit.core.values.notations import MASK, NUMBER_OR_TEXT, mask_letters
from nirkit.core.values.words import Word, Words

_PREFIXED = [index for index in INDICES if index.prefix]


class Indices(Mapping[str, Any]):
    """Typed values by Mesa's names (`write_mask`), in the order printed. Immutable, so instructions share them.

    An item that nothing declares and that has no value is kept whole, as a name with the value True.
    """

    __slots__ = ("_hash", "_op", "_texts", "_values", "get", "unreadable")

    def __init__(self, op: Intrinsic, given: Mapping[str, Any]) -> None:
        """Each value may be typed already, or be the text or number that Mesa prints."""
        self._op = op
        self._values: dict[str, Any] = {}
        self._texts: dict[int, str] = {}
        self._hash: int | None = None
        self.get = self._values.get  # type: ignore[method-assign]  # passes ask very often
        self.unreadable: tuple[str, ...] = ()  # the names of those whose value is kept as text
        for name, value in given.items():
            if index := _declaration(op, name):
                self._take(index, value)
            elif value is not True:  # nothing declares it, so it must print as it came
                number = NUMBER_OR_TEXT.read(value)
                self._values[name] = number if str(number) == str(value) else value
            elif not self._take_bare(name):
                self._values[name] = True

    def _take(self, index: Index, given: Any) -> None:
        try:
            self._values[index.name] = index.notation.read(given)
        except Misspelt:
            raise
        except ValueError:
            self._values[index.name] = given
            self.unreadable += (index.name,)

    def _take_bare(self, text: str) -> bool:
        """Float flags are one index of several items, so an item may continue the last."""
        for index in self._op.indices:
            if index.bare and index.name not in self.unreadable:
                earlier = [self._value_text(index)] if index.name in self._values else []
                with suppress(ValueError):
                    self._values[index.name] = index.notation.read(", ".join([*earlier, text]))
                    return True
        return False

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self._values.items()))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self._values == (other._values if isinstance(other, Indices) else other)

    def __repr__(self) -> str:
        return repr(self._values)

    def __reduce__(self) -> tuple[Any, ...]:
        return Indices, (self._op, self._values)

    def unknown_words(self) -> Iterator[tuple[str, Word]]:
        """Each word that Mesa 26.2 does not have, with the name of its index."""
        for name, value in self._values.items():
            words = value.order if isinstance(value, Words) else [value] if isinstance(value, Word) else []
            yield from ((name, word) for word in words if not word.known)

    def _value_text(self, index: Index) -> str:
        value = self._values[index.name]
        return str(value) if index.name in self.unreadable else index.notation.write(value)

    def text(self, components: int) -> str:
        """What Mesa prints between the parentheses, for an instruction that moves this many components."""
        if components not in self._texts:
            self._texts[components] = ", ".join([self._item(name, components) for name in self._values])
        return self._texts[components]

    def _item(self, name: str, components: int) -> str:
        index, value = _declaration(self._op, name), self._values[name]
        if index is None:
            return name if value is True else f"{name}={value}"
        text = mask_letters(value, components) if index.notation is MASK else self._value_text(index)
        return text if index.bare else f"{index.prefix or f'{name}='}{text}"

    def spelt(self, name: str) -> IndexValue | None:
        """A number as itself, as is a write mask, and any other value as the text that Mesa prints."""
        index, value = _declaration(self._op, name), self._values.get(name)
        if value is None or index is None or (isinstance(value, int) and not isinstance(value, bool)):
            return value
        text = self._value_text(index)
        return int(text) if DECIMAL.fullmatch(text) else text

    def spellings(self) -> dict[str, Any]:
        """Every index, `spelt`, for a backend that writes text. One that is printed bare stands as its items."""
        shown: dict[str, Any] = {}
        for name in self._values:
            if (index := _declaration(self._op, name)) and index.bare:
                shown |= dict.fromkeys(re.split(r", (?![^<]*>)", str(self.spelt(name))), True)
            else:
                shown[name] = self.spelt(name)
        return shown


@lru_cache(maxsize=4096)
def _declaration(op: Intrinsic, name: str) -> Index | None:
    """An index that some release has is no typo, even if this intrinsic lacks it in the newest."""
    return next((index for index in op.indices if index.name == name), None) or INDICES.get(name)


def split_item(item: str, declared: Iterable[Index] = ()) -> tuple[str, str | bool]:
    """The name and the value's text in one printed item, such as `wrmask=xy`."""
    item = re.sub(r"^(\w+)\s*=\s*", r"\1=", re.sub(r"\s*/\*.*?\*/", "", item).strip())
    prefixed = [index for index in (*declared, *_PREFIXED) if index.prefix and item.startswith(index.prefix)]
    if prefixed:
        index = max(prefixed, key=lambda index: len(index.prefix))
        return index.name, item.removeprefix(index.prefix)
    name, _, text = item.partition("=")
    return (name, text) if re.match(r"\w+=", item) else (item, True)


@lru_cache(maxsize=4096)
def read_indices(op: Intrinsic, items: tuple[str, ...]) -> Indices:
    """Raises `Misspelt` for a faulty write mask. Anything else is read or kept."""
    return Indices(op, dict(split_item(item, op.indices) for item in items))
