"""Loading plugins, and gathering what they provide into a catalog."""

from __future__ import annotations

import dataclasses
import importlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import pluggy

import nirkit
from nirkit.core.analysis.faults import Fault
from nirkit.core.analysis.validator import Check
from nirkit.core.diagnostics import Diagnostic, NirError, Span, describe_raise
from nirkit.core.ir.function import Function
from nirkit.core.ir.shader import Shader
from nirkit.core.ops.operations import Operations, portable_and, portable_operations
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.registry import Registry, did_you_mean, nearest, type_of
from nirkit.plugins import hookspecs

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_GROUP = f"[{hookspecs.PROJECT}]".encode()
_BUNDLED = ("standard", "backends", "analyses", "classic", "spirv", "vendor", "drivers", "mesa_rules")
_LATER = ("nirkit_rules", "nirkit_operations", "nirkit_meanings")  # bundled, these would double a short run
# What each hook may return, by its public name, and what such a thing is called.
_HOOKS = {
    "nirkit_passes": {"Pass": "pass"},
    "nirkit_pipelines": {"NamedPipeline": "pipeline"},
    "nirkit_readers": {"Reader": "reader", "Dialect": "reader", "RuleReader": "rule reader"},
    "nirkit_backends": {"Backend": "backend"},
    "nirkit_operations": {"AluOp": "opcode", "Intrinsic": "intrinsic", "TexOp": "texture operation"},
    "nirkit_meanings": {"Meaning": "meaning", "Driver": "driver"},
    "nirkit_rules": {"Rule": "rule"},
    "nirkit_analyses": {"Annotator": "analysis"},
    "nirkit_checks": {"Callable": "check"},
}


class LoadedPlugin(NamedTuple):
    name: str
    origin: str  # "bundled", a distribution with its version, or a file
    error: str = ""  # why it provides nothing


_Provided = tuple[str, str, Any]  # the plugin, the kind of thing, and the thing


class PluginHost:
    """The bundled plugins, the installed ones, and those in `files`. A plugin loads whole or not at all.

    An installed plugin that fails is a warning in the catalog. A file was asked for, so its failure is a `NirError`.
    """

    def __init__(self, files: Iterable[str | Path] = ()) -> None:
        self.plugins: dict[str, LoadedPlugin] = {}
        self._manager = pluggy.PluginManager(hookspecs.PROJECT)
        self._manager.add_hookspecs(hookspecs)
        self._files = tuple(dict.fromkeys(map(Path, files)))
        self._warnings: list[Diagnostic] = []
        self._owners: dict[tuple[str, str], str] = {}
        self._clashes: dict[tuple[str, str], str] = {}
        self._provided: list[_Provided] = []
        self._every_operation = cache(self._gather_operations)
        for name in _BUNDLED:
            self._load(name, "bundled", partial(importlib.import_module, f"nirkit.plugins.{name}"), required=True)
        for entry in _entry_points():
            origin = f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.value
            self._load(entry.name, origin, entry.load, required=False)
        for path in self._files:
            self._load(path.stem, str(path), partial(_import_file, path), required=True)
        self.catalog = self._gather()

    def provided_by(self, plugin: str) -> list[tuple[str, str]]:
        """The kind and the name of each thing that a plugin provides. Rules have no name."""
        self._every_operation()
        provided = [*self._provided, *self._bundled("nirkit_rules"), *self._bundled("nirkit_meanings")]
        return [(kind, _name_of(item)) for owner, kind, item in provided if owner == plugin]

    def _load(self, name: str, origin: str, load: Callable[[], object], *, required: bool) -> None:
        name = f"{name} ({origin})" if name in self.plugins or name == "core" else name
        self.plugins[name] = LoadedPlugin(name, origin)
        stage = "could not be loaded"
        try:
            plugin = load()
            if origin != "bundled":
                self._check_hook_names(plugin)
            self._manager.register(plugin, name)
            provided: list[_Provided] = []
            for hook in _HOOKS:
                stage = f"failed in {hook}"
                if not (hook in _LATER and name in _BUNDLED):
                    provided += self._call(hook, name)
        except (Exception, SystemExit) as exception:
            self.plugins[name] = LoadedPlugin(name, origin, f"{type(exception).__name__}: {exception}")
            diagnostic = _failure(self.plugins[name], stage, exception)
            if required:
                raise NirError(diagnostic) from exception
            self._warnings.append(dataclasses.replace(diagnostic, severity="warning"))
        else:
            self._provided += provided

    def _check_hook_names(self, plugin: object) -> None:
        """pluggy passes in silence over a function that lacks its decorator."""
        for name in dir(plugin):
            options = self._manager.parse_hookimpl_opts(plugin, name)
            if options is None and name in _HOOKS:
                raise TypeError(f"{name} needs the decorator @hookimpl")
            if options and not options.get("optionalhook") and (options.get("specname") or name) not in _HOOKS:
                raise TypeError(f"there is no hook '{name}'{did_you_mean(nearest(name, _HOOKS))}")

    def _call(self, hook: str, owner: str) -> Iterator[_Provided]:
        """Plugins are called singly, so that one can fail alone."""
        for implementation in getattr(self._manager.hook, hook).get_hookimpls():
            if implementation.plugin_name != owner:
                continue
            for item in implementation.function() or ():
                for expected, kind in _HOOKS[hook].items():
                    if _is_a(item, expected):
                        yield (owner, kind, item)
                        break
                else:
                    wanted = " or ".join(_HOOKS[hook])
                    found = f"{type(item).__name__} {_name_of(item) or item!r}"
                    raise TypeError(f"expected a list of {wanted}, but it holds the {found}")

    def _bundled(self, hook: str) -> list[_Provided]:
        return [provided for name in _BUNDLED for provided in self._call(hook, name)]

    def _gather_operations(self) -> Operations:
        portable = portable_operations()
        core: list[_Provided] = [("core", "opcode", op) for op in portable.alu]
        core += [("core", "intrinsic", op) for op in portable.intrinsics]
        core += [("core", "texture operation", op) for op in portable.textures]
        self._provided[:0] = [*core, *self._bundled("nirkit_operations")]
        return Operations((*self._unique("opcode"), *self._unique("intrinsic"), *self._unique("texture operation")))

    def _operations(self) -> Operations:
        # A plugin's operation may clash with any other, which must be said at once.
        has_more = self._all("opcode", "intrinsic", "texture operation")
        operations = self._every_operation() if has_more else portable_and(self._every_operation)
        operations.meanings = lambda: [  # a user's come last, and so count
            item for _, _, item in (*self._bundled("nirkit_meanings"), *self._all("meaning", "driver"))
        ]
        return operations

    def _all(self, *kinds: str) -> list[_Provided]:
        return [provided for provided in self._provided if provided[1] in kinds]

    def _unique(self, kind: str, *sharing_its_names: str) -> list[Any]:
        """The first of each name. A second makes the name an error to use, or for an operation a warning."""
        kept = []
        for owner, _, item in self._all(kind, *sharing_its_names):
            key = (kind, item.name)
            if key not in self._owners:
                self._owners[key] = owner
                kept.append(item)
                continue
            both = f"the {kind} '{item.name}' is provided by both '{self._owners[key]}' and '{owner}'"
            self._clashes[key] = both
            if kind in _HOOKS["nirkit_operations"].values():
                self._warnings.append(
                    Diagnostic(f"{both}; the first is used", None, "warning", "plugin", file="plugins")
                )
        return kept

    def _gather(self) -> Catalog:
        return Catalog(
            passes=Registry("pass", self._unique("pass", "pipeline")),
            backends=Registry("backend", self._unique("backend")),
            analyses=Registry("analysis", self._unique("analysis")),
            operations=self._operations(),
            checks=tuple(partial(_run_check, check, owner) for owner, _, check in self._all("check")),
            rules=cache(lambda: tuple(rule for _, _, rule in (*self._all("rule"), *self._bundled("nirkit_rules")))),
            owners=self._owners,
            clashes=self._clashes,
            plugin_files=tuple(map(str, self._files)),
            warnings=tuple(self._warnings),
            readers=tuple(reader for _, _, reader in reversed(self._all("reader"))),  # a user's go first
            rule_readers=tuple(reader for _, _, reader in reversed(self._all("rule reader"))),
        )


def _is_a(item: object, name: str) -> bool:
    return callable(item) if name == "Callable" else issubclass(type_of(item), getattr(nirkit, name))


def _name_of(item: object) -> str:
    return "" if isinstance(item, nirkit.Rule) else str(getattr(item, "name", getattr(item, "__name__", "")))


def _run_check(check: Check, owner: str, shader: Shader) -> list[Fault]:
    """A check that breaks is one more fault, which names it."""
    try:
        return [Fault(*fault) for fault in check(shader) or ()]
    except Exception as exception:
        message = f"the check '{_name_of(check)}' of the plugin '{owner}' {describe_raise(exception, check)}"
        return [Fault(message, shader.functions[0] if shader.functions else Function(shader, ""))]


def _failure(plugin: LoadedPlugin, stage: str, exception: BaseException) -> Diagnostic:
    """For a plugin file, this points at the line that failed."""
    diagnostic = Diagnostic(f"the plugin '{plugin.name}' {stage}: {plugin.error}", code="plugin", file=plugin.origin)
    places = [(frame.filename, frame.lineno, frame.line) for frame in traceback.extract_tb(exception.__traceback__)]
    if isinstance(exception, SyntaxError):
        places.append((exception.filename or "", exception.lineno, (exception.text or "").strip()))
    for file, line, text in reversed(places):
        if line and text and Path(file) == Path(plugin.origin).absolute():
            return dataclasses.replace(diagnostic, span=Span(line, 0, len(text)), text=text)
    return diagnostic


def _entry_points() -> list[EntryPoint]:
    """The installed plugins. `importlib.metadata` would add a fifth to a short run, so first see if there are any."""
    for folder in sys.path:
        # It also looks inside archives and eggs, which this glance cannot.
        if os.path.isfile(folder) or folder.endswith(".egg") or any(map(_names_group, _distributions(folder))):
            from importlib.metadata import entry_points

            return sorted(entry_points(group=hookspecs.PROJECT), key=lambda entry: (entry.name, entry.value))
    return []


def _distributions(folder: str) -> list[str]:
    names = os.listdir(folder or ".") if os.access(folder or ".", os.R_OK) else []
    return [os.path.join(folder, name) for name in names if name.endswith("-info")]


def _names_group(distribution: str) -> bool:
    with suppress(OSError), open(os.path.join(distribution, "entry_points.txt"), "rb") as listing:
        return _GROUP in listing.read()
    return False


def _import_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"nirkit_plugin_{path.stem}", path.absolute())
    if spec is None or spec.loader is None:
        raise ImportError("a plugin file must end in .py")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # Python's bytecode cache would miss an edit that keeps the size, within a second of the last.
    exec(compile(path.read_bytes(), path.absolute(), "exec", dont_inherit=True), vars(module))
    return module


@cache
def load_plugins(*files: str) -> PluginHost:
    """The host for these plugin files, made once in each process."""
    return PluginHost(files)
