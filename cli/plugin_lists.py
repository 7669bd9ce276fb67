"""Showing what is loaded, and where from: `--list-plugins`, `--list-backends` and `--help-pass`."""

from __future__ import annotations

import json
import textwrap
from collections import Counter
from collections.abc import Iterator

from nirkit.cli.tables import table
from nirkit.core.pipeline.declare import Backend, NamedPipeline, Pass, Requirement
from nirkit.core.pipeline.plan import look_up
from nirkit.plugins.host import PluginHost

_PLURALS = {"pass": "passes", "analysis": "analyses"}
_FEW = 4  # names that fit on a line; more are only counted


def plugin_list(host: PluginHost) -> str:
    rows = [("plugin", "from", "provides")]
    for name, origin, error in host.plugins.values():
        rows.append((name, origin, f"failed: {error}" if error else "; ".join(_provided(host, name)) or "nothing"))
    return table(rows) + "".join(f"clash: {clash}\n" for clash in host.catalog.clashes.values())


def _provided(host: PluginHost, plugin: str) -> Iterator[str]:
    provided = host.provided_by(plugin)
    for kind, count in Counter(kind for kind, _ in provided).items():
        names = [name for its_kind, name in provided if its_kind == kind and name]
        noun = kind if count == 1 else _PLURALS.get(kind, f"{kind}s")
        yield f"{noun} {', '.join(names)}" if 0 < len(names) <= _FEW else f"{count} {noun}"


def backend_list(host: PluginHost) -> str:
    rows = [("backend", "plugin", "writes")]
    for backend in sorted(host.catalog.backends, key=lambda backend: backend.name):
        options = f" Options: {', '.join(option.name for option in backend.options)}." if backend.options else ""
        rows.append((backend.name, host.catalog.owners["backend", backend.name], backend.summary + options))
    return table(rows)


def pass_help(host: PluginHost, name: str) -> str:
    """All about a pass, a named pipeline or a backend."""
    catalog = host.catalog
    item: Pass | NamedPipeline | Backend
    if name in catalog.backends and name not in catalog.passes:
        kind, item = "backend", look_up(catalog.backends, name, catalog)
    else:
        kind, item = "pass", look_up(catalog.passes, name, catalog)
    plugin = host.plugins[catalog.owners[kind, name]]
    owner = f"of the plugin '{plugin.name}' ({plugin.origin})"
    if isinstance(item, NamedPipeline):
        sections = [f"{name}: a pipeline {owner}", item.summary, f"runs: {' '.join(item.passes.split())}"]
    else:
        code = item.run.__code__
        title = f"{name}: a {f'{item.scope} pass' if isinstance(item, Pass) else kind} {owner}"
        sections = [f"{title}\n{code.co_filename}:{code.co_firstlineno}", item.doc, _options(item), _promises(item)]
    return "\n\n".join(filter(None, sections)) + "\n"


def _options(item: Pass | Backend) -> str:
    rows = [(option.name, option.expected, f"default {json.dumps(option.default)}") for option in item.options]
    return f"options, as in {item.name}{{NAME=VALUE}}:\n{textwrap.indent(table(rows), '  ').rstrip()}" if rows else ""


def _promises(item: Pass | Backend) -> str:
    if not isinstance(item, Pass):
        return ""
    lines = []
    for verb, things in (("requires", item.requires), ("preserves", item.preserves)):
        names = [t.description if isinstance(t, Requirement) else getattr(t, "__name__", str(t)) for t in things]
        if names:
            lines.append(f"{verb}: {', '.join(names)}")
    return "\n".join(lines)
