"""An immutable collection of named things, and the suggestions it makes for a misspelt name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, Protocol, TypeVar


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=Named)


class UnknownName(LookupError):
    """A name that nothing has. The message offers the nearest one."""


def all_nearest(name: str, candidates: Iterable[str]) -> list[str]:
    """The candidates that `name` is the fewest slips from, the likeliest first. A swap of two letters is one slip."""
    from rapidfuzz.distance import OSA, Indel  # would add a tenth to a short run

    near: dict[int, list[str]] = {}
    for candidate in dict.fromkeys(candidates):
        slips = OSA.distance(name, candidate)
        if (slips == 1 and len(name.lstrip("%")) > 2) or Indel.normalized_similarity(name, candidate) >= 0.7:
            near.setdefault(slips, []).append(candidate)
    letters = sorted(name)
    best = near[min(near)] if near else []
    return sorted(best, key=lambda other: (sorted(other) != letters, Indel.distance(name, other), other))


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` is most likely a typo of."""
    return next(iter(all_nearest(name, candidates)), None)


def did_you_mean(*suggestions: str | None) -> str:
    """The tail of a message that offers the first few suggestions, if there are any."""
    quoted = [f"'{suggestion}'" for suggestion in suggestions[:3] if suggestion]
    return f"; did you mean {' or '.join(quoted)}?" if quoted else ""


class ShownByName:
    """For a dataclass with many fields: its own `repr` would be unreadable."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {getattr(self, 'name', '')}>"


class Deferred(Generic[T]):
    """Stands for a `type` called `name`, which `make` gives when it is first wanted. Most runs want few."""

    __slots__ = ("make", "name", "type")

    def __init__(self, name: str, type: type[T], make: Callable[[], T]) -> None:
        self.name, self.type, self.make = name, type, make


def type_of(item: object) -> type:
    return item.type if isinstance(item, Deferred) else type(item)


class Registry(Generic[T]):
    """Things of one kind, by name, in the order given.

    Each of the functions in `later` gives more. They are called in turn, for a name that is not there yet or a listing.
    """

    def __init__(
        self, kind: str, items: Iterable[T | Deferred[T]], later: Sequence[Callable[[], Iterable[T]]] = ()
    ) -> None:
        self.kind = kind
        self._items: dict[str, T | Deferred[T]] = {}
        self._later = later
        for item in items:
            if item.name in self._items:
                raise ValueError(f"the {kind} '{item.name}' is declared twice")
            self._items[item.name] = item

    def get(self, name: str) -> T | None:
        item = self._items.get(name) or self._all(until=name).get(name)
        if isinstance(item, Deferred):
            item = self._items[name] = item.make()
        return item

    def _all(self, until: str | None = None) -> dict[str, T | Deferred[T]]:
        """Every item, or at least the one called `until`."""
        while until not in self._items and (later := self._later):
            self._items |= {item.name: item for item in later[0]()}  # which another thread may safely repeat
            self._later = later[1:]
        return self._items

    def names(self) -> list[str]:
        return list(self._all())

    def nearest(self, name: str) -> str | None:
        return nearest(name, self._all())

    def __getitem__(self, name: str) -> T:
        if (item := self.get(name)) is None:
            raise UnknownName(f"unknown {self.kind} '{name}'{did_you_mean(self.nearest(name))}")
        return item

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._all(until=name)

    def __iter__(self) -> Iterator[T]:
        return (self[name] if isinstance(item, Deferred) else item for name, item in list(self._all().items()))

    def __len__(self) -> int:
        return len(self._all())
