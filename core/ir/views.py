"""The IR holds typed values. These show them as the text that Mesa prints, and take text back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, Generic, TypeVar

Shown = TypeVar("Shown")
Given = TypeVar("Given")


class View(Generic[Shown, Given]):
    """A property that can be a dataclass's field."""

    def __init__(self, default: Shown, show: Callable[[Any], Shown], take: Callable[[Any, Given], None]) -> None:
        self._default, self._show, self._take = default, show, take

    def __get__(self, owner: object, _: object = None) -> Shown:
        return self._default if owner is None else self._show(owner)

    def __set__(self, owner: object, given: Given) -> None:
        self._take(owner, given)


def _writing_through(cls: Any, mutators: str) -> None:
    def wrap(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def mutate(self: Any, *arguments: Any, **keywords: Any) -> Any:
            result = method(self, *arguments, **keywords)
            self._store(self)
            return result

        return mutate

    for name in f"__setitem__ __delitem__ pop clear {mutators}".split():
        setattr(cls, name, wrap(getattr(cls, name)))


class ListView(list[str]):
    """A list that hands itself to `store` after each change."""

    def __init__(self, items: Iterable[str], store: Callable[[Any], None]) -> None:
        super().__init__(items)
        self._store = store

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class DictView(dict[str, Any]):
    """A dictionary that hands itself to `store` after each change. It also answers to the keys of `aliases`."""

    def __init__(self, items: Mapping[str, Any], aliases: Mapping[str, Any], store: Callable[[Any], None]) -> None:
        super().__init__(items)
        self._aliases, self._store = aliases, store

    def __missing__(self, key: str) -> Any:
        return self._aliases[key]

    def get(self, key: str, default: Any = None) -> Any:
        return super().get(key, self._aliases.get(key, default))

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


_writing_through(ListView, "append extend insert remove sort reverse __iadd__ __imul__")
_writing_through(DictView, "update setdefault popitem __ior__")
