"""What a plugin declares to give operations their meanings, and to describe a driver."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from nirkit.core.ir.shader import Shader

END = "end"  # a name that may be given a meaning, as if every shader ended in such an intrinsic
ACCESS = "an access"  # its meaning serves any load, store or atomic whose declaration says enough
TEXTURE = "texture"  # the name for every texture instruction


class NoMeaning(Exception):
    """Raised by a meaning, before it has built anything, for a form of its operation that it does not cover."""


@dataclass(frozen=True)
class Meaning:
    """How to lower the operations of these names to the kernel. Make one with `meaning`."""

    names: tuple[str, ...]
    lower: Callable[..., Any]

    @property
    def name(self) -> str:
        return self.names[0]

    @cached_property
    def _parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.lower).parameters.values())[1:]

    @cached_property
    def indices(self) -> dict[str, Any]:
        """Those that it takes, each with the value for an instruction that lacks it."""
        named = [parameter for parameter in self._parameters if parameter.kind is parameter.KEYWORD_ONLY]
        return {each.name: None if each.default is each.empty else each.default for each in named}

    @cached_property
    def source_counts(self) -> range:
        positional = [parameter for parameter in self._parameters if parameter.kind is parameter.POSITIONAL_OR_KEYWORD]
        takes_any = any(parameter.kind is parameter.VAR_POSITIONAL for parameter in self._parameters)
        least = sum(parameter.default is parameter.empty for parameter in positional)
        return range(least, 99 if takes_any else len(positional) + 1)


def meaning(*names: str) -> Callable[[Callable[..., Any]], Meaning]:
    """Says what intrinsics or opcodes do, for running shaders and for proofs alike.

        @meaning("load_global_acme")
        def load_global_acme(k, address, offset, *, base):
            return k.load(k.at_address(address + k.resize(offset, 64) + base))

    The function gets a `KernelBuilder`, the sources, and those indices that it names as keywords. A source is one
    value if it is declared a scalar, a pointer if it is a deref, and otherwise a tuple. It returns the result.
    """
    return lambda lower: Meaning(names, lower)


def meanings_in(namespace: Mapping[str, object]) -> tuple[Meaning, ...]:
    """The meanings among a module's `globals()` whose names there do not start with `_`."""
    return tuple(item for name, item in namespace.items() if isinstance(item, Meaning) and not name.startswith("_"))


@dataclass(frozen=True)
class Convention:
    """Something that a driver changes in one step, and that the dumps do not show, such as what a result stands for.

    `applies` gets the two shaders and the titles printed between them. The meanings in `before` and `after` then
    take the place of the usual ones on that side. With none, nirkit cannot relate the two, and `name` says why.
    """

    name: str  # a fact, as in "a lookup gives packed halves"
    applies: Callable[[Shader, Shader, tuple[str, ...]], bool]
    before: tuple[Meaning, ...] = ()
    after: tuple[Meaning, ...] = ()


@dataclass(frozen=True)
class Driver:
    """What holds in one driver's logs. It is picked where the pattern `signs` is found in a pipeline's titles."""

    name: str
    signs: str
    meanings: tuple[Meaning, ...] = ()  # for portable operations that it reads in its own way
    conventions: tuple[Convention, ...] = ()
    subgroup_sizes: tuple[int, ...] = ()
    runs_others: str = ""  # a pattern for the titles of its passes that run other passes on half-built shaders


def by_name(meanings: Iterable[Meaning]) -> dict[str, Meaning]:
    return {name: each for each in meanings for name in each.names}
