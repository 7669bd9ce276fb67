"""Everything that the loaded plugins provide."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nirkit.core.analysis.validator import Check
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ops.operations import Operations
from nirkit.core.pipeline.declare import Annotator, Backend, NamedPipeline, Pass, RuleReader
from nirkit.core.readers import Dialect, Reader
from nirkit.core.registry import Registry

if TYPE_CHECKING:
    from nirkit.core.rules.files import RuleFile
    from nirkit.core.rules.rule import Rule


@dataclass(frozen=True, eq=False, repr=False)
class Catalog:
    """A pass or a backend gets it through a keyword-only parameter named `catalog`."""

    passes: Registry[Pass | NamedPipeline]
    backends: Registry[Backend]
    operations: Operations
    checks: tuple[Check, ...] = ()
    rules: Callable[[], tuple[Rule, ...]] = tuple  # a function, since most runs need not build them
    # The rest is keyed by a registry's kind and a name, as in ("pass", "inline").
    owners: Mapping[tuple[str, str], str] = field(default_factory=dict)  # the plugin that provides it
    clashes: Mapping[tuple[str, str], str] = field(default_factory=dict)  # why the name cannot be used
    plugin_files: tuple[str, ...] = ()  # those that were loaded by their paths
    warnings: tuple[Diagnostic, ...] = ()  # about plugins that did not load whole
    readers: tuple[Reader | Dialect, ...] = ()
    analyses: Registry[Annotator] = field(default_factory=lambda: Registry("analysis", ()))
    rule_readers: tuple[RuleReader, ...] = ()

    def read_rules(self, path: str) -> RuleFile:
        """The rules in a file, from the first reader that takes it."""
        for reader in self.rule_readers:
            if (found := reader.read(path, self.operations)) is not None:
                return found
        raise NirError(Diagnostic("no loaded plugin reads rules from this file", file=path))
