"""Pipelines as users write them: `a,b{option=value},fixpoint(c,d)`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias, TypeVar

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.declare import Backend, NamedPipeline, Pass
from nirkit.core.pipeline.options import UsageError, convert_options
from nirkit.core.registry import Named, Registry, UnknownName

T = TypeVar("T", bound=Named)
_ITEM = re.compile(r"\s*([\w.-]+)\s*(?:\{([^{}]*)\})?\s*")
_MAX_GROUP_DEPTH = 32


class Step:
    """One pass with its options."""

    def __init__(self, pass_: Pass, options: Mapping[str, object] | None = None) -> None:
        self.pass_ = pass_
        self.options = options or {}
        # Steps with one key do the same. Another's pass may have effects of its own, such as printing.
        self._key: object = str(self) if pass_._is_bundled else self

    def __str__(self) -> str:
        values = {
            name: str(value).lower() if isinstance(value, bool) else value for name, value in self.options.items()
        }
        options = ",".join(f"{name.replace('_', '-')}={value}" for name, value in values.items())
        return f"{self.pass_.name}{{{options}}}" if options else self.pass_.name


class Fixpoint(NamedTuple):
    """Steps that repeat until they change nothing. With `at_most`, that many rounds end the group without an error."""

    plan: Plan
    at_most: int | None = None

    def __str__(self) -> str:
        bound = f"{{at-most={self.at_most}}}" if self.at_most else ""
        return f"fixpoint{bound}({','.join(map(str, self.plan))})"


Plan: TypeAlias = tuple[Step | Fixpoint, ...]


def steps_of(plan: Plan) -> Iterator[Step]:
    for item in plan:
        yield from steps_of(item.plan) if isinstance(item, Fixpoint) else (item,)


def parse_pipeline(text: str, catalog: Catalog) -> Plan:
    """Named pipelines are replaced by what they hold. Raises `UsageError`."""
    return _parse(text, catalog, ())


def parse_backend(text: str, catalog: Catalog) -> tuple[Backend, dict[str, object]]:
    """A backend and its options, from `name{option=value}`. Raises `UsageError`."""
    found = _ITEM.fullmatch(text)
    if not found:
        raise UsageError(f"expected a backend's name, found '{text}'")
    chosen = look_up(catalog.backends, found[1], catalog)
    return chosen, convert_options(f"the backend '{chosen.name}'", chosen.options, _option_texts(found[2]))


def look_up(registry: Registry[T], name: str, catalog: Catalog) -> T:
    if clash := catalog.clashes.get((registry.kind, name)):
        raise NirError(Diagnostic(clash, file="plugins"))
    try:
        return registry[name]
    except UnknownName as unknown:
        raise UsageError(str(unknown)) from None


def _option_texts(text: str | None) -> dict[str, str]:
    """An option with no value is a switch that is on."""
    pairs = [item.partition("=") for item in (text or "").split(",") if item.strip()]
    return {name.strip(): value.strip() if equals else "true" for name, equals, value in pairs}


def _parse(text: str, catalog: Catalog, expanding: tuple[str, ...]) -> Plan:
    def fault(expected: str) -> UsageError:
        return UsageError(f"expected {expected} at column {at + 1} of the pipeline '{text}'")

    groups: list[list[Step | Fixpoint]] = [[]]
    bounds: list[int | None] = []
    at = 0
    while text.strip():
        item = _ITEM.match(text, at)
        if not item:
            raise fault("the name of a pass")
        at = item.end()
        if item[1] == "fixpoint":
            if not text.startswith("(", at) or len(groups) > _MAX_GROUP_DEPTH:
                raise fault(f"'(' and at most {_MAX_GROUP_DEPTH} nested groups")
            groups.append([])
            bounds.append(_round_bound(_option_texts(item[2])))
            at += 1
            continue
        groups[-1] += _expand(item[1], _option_texts(item[2]), catalog, expanding)
        while len(groups) > 1 and (closing := re.compile(r"\)\s*").match(text, at)):
            finished, at = Fixpoint(tuple(groups.pop()), bounds.pop()), closing.end()
            groups[-1].append(finished)
        if at == len(text) and len(groups) == 1:
            break
        if not text.startswith(",", at):
            raise fault("',' or ')'" if len(groups) > 1 else "','")
        at += 1
    return tuple(groups[0])


def _round_bound(options: dict[str, str]) -> int | None:
    if not options:
        return None
    if list(options) != ["at-most"] or not re.fullmatch(r"[1-9][0-9]{0,8}", options["at-most"]):
        raise UsageError("the only option of a fixpoint group is at-most, a number of rounds above 0")
    return int(options["at-most"])


def _expand(name: str, options: dict[str, str], catalog: Catalog, expanding: tuple[str, ...]) -> Plan:
    found = look_up(catalog.passes, name, catalog)
    if not isinstance(found, NamedPipeline):
        return (Step(found, convert_options(f"the pass '{name}'", found.options, options)),)
    if options:
        raise UsageError(f"'{name}' is a pipeline, and takes no options")
    if name in expanding:
        raise UsageError(f"the pipeline '{name}' contains itself: {' -> '.join((*expanding, name))}")
    return _parse(found.passes, catalog, (*expanding, name))
