"""Running a rule file, which is a program, with stand-ins for the modules of Mesa's build."""

from __future__ import annotations

import argparse
import ast
import builtins
import io
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from enum import Enum, auto
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from nirkit import Diagnostic, NirError, Span


class _Arguments(argparse.ArgumentParser):
    """Whatever the build would pass, the file gets the null device, so that it writes nothing."""

    def parse_known_args(self, *_: Any, **__: Any) -> Any:
        values = {action.dest: os.devnull if action.required else action.default for action in self._actions}
        return argparse.Namespace(**values), []


class _Marker(ast.NodeTransformer):
    """Has each rule report where it is written, and fail alone if it cannot be computed."""

    def visit_Tuple(self, node: ast.Tuple) -> ast.expr:
        self.generic_visit(node)
        return _call("_nirkit_at", node, node) if isinstance(node.ctx, ast.Load) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        return _call("_nirkit_all_at", node, node)

    def visit_List(self, node: ast.List) -> ast.expr:
        are_rules = [_looks_like_rule(item) for item in node.elts]
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            return node
        for at, item in enumerate(node.elts):
            if isinstance(item, ast.Constant | ast.UnaryOp | ast.Name | ast.List) and any(are_rules):
                node.elts[at] = _call("_nirkit_at", item, item)  # which is no rule, and will be told so
            elif are_rules[at]:
                later = ast.Lambda(ast.arguments([], [], None, [], [], None, []), item)
                node.elts[at] = ast.Starred(_call("_nirkit_attempt", later, item), ast.Load())
        return node


def _looks_like_rule(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):  # as two rules are when the comma between them is missing
        return _looks_like_rule(node.func)
    return isinstance(node, ast.Tuple) and len(node.elts) > 1 and isinstance(node.elts[0], ast.Tuple)


def _call(name: str, value: ast.expr, place: ast.expr) -> ast.expr:
    end = place.end_col_offset if place.end_lineno == place.lineno else sys.maxsize
    span: list[ast.expr] = [ast.Constant(number) for number in (place.lineno, place.col_offset, end)]
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [value, *span], []), place)


def _type_sizes(name: str) -> list[int]:
    base = name.rstrip("0123456789")
    sizes = {"bool": [1, 8, 16, 32], "float": [16, 32, 64]}.get(base, [1, 8, 16, 32, 64])
    return sizes if base == name else [int(name.removeprefix(base))]


class TestStatus(Enum):
    """What Mesa's own tests expect of a rule."""

    PASS = auto()
    XFAIL = auto()
    UNSUPPORTED = auto()


@dataclass(frozen=True, repr=False)
class When:
    """A condition in C on the matched values."""

    expr: str

    def __repr__(self) -> str:
        return f"when({' '.join(str(self.expr).split())!r})"


class Program:
    """After `run`, `tables` holds the rules of each pass that the file made."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.tables: dict[str, list[object]] = {}
        self.faults: list[Diagnostic] = []
        self._has_tests = False
        self._lines: list[str] = []
        self._spans: dict[int, tuple[Span, object]] = {}  # by identity; the object is kept so that this stays unique

    def run(self) -> None:
        try:
            content = Path(self.path).read_bytes()
        except OSError as error:
            raise NirError(Diagnostic(str(error.strerror), file=self.path)) from None
        hooks = {"_nirkit_at": self._at, "_nirkit_all_at": self._all_at, "_nirkit_attempt": self._attempt}
        provided = {**vars(builtins), "__import__": self._import, **hooks}
        names: dict[str, Any] = {"__name__": "__main__", "__file__": self.path, "__builtins__": provided}
        search_path, arguments = sys.path[:], sys.argv[:]
        try:
            with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
                self._lines = decode_source(content).split("\n")
                tree = ast.fix_missing_locations(_Marker().visit(ast.parse(content, self.path)))
                sys.argv[:] = [self.path]
                exec(compile(tree, self.path, "exec", dont_inherit=True), names)
        except (Exception, SystemExit) as exception:
            if not isinstance(exception, SystemExit) or exception.code:
                self._blame(exception, "the file failed to run")
        finally:
            sys.path[:], sys.argv[:] = search_path, arguments
        if self.faults or not self.tables:  # it may have lists that it never came to make a pass of
            known = {id(rule) for table in self.tables.values() for rule in table}
            for name, value in names.items():
                if isinstance(value, list) and any(_is_rule(rule) and id(rule) not in known for rule in value):
                    self.tables.setdefault(name, value)

    @property
    def predates_26(self) -> bool:
        """Mesa's own file has made tests since 26.0. Any other file shows no age, and is taken to be new."""
        return "nir_opt_algebraic_late" in self.tables and not self._has_tests

    def place_of(self, rule: object) -> Diagnostic:
        span, _ = self._spans.get(id(rule), (None, None))
        return self._diagnostic("", span)

    def _diagnostic(self, message: str, span: Span | None) -> Diagnostic:
        text = self._lines[span.line - 1] if span and span.line <= len(self._lines) else ""
        return Diagnostic(message, span and span._replace(end=min(span.end, len(text))), file=self.path, text=text)

    def _blame(self, exception: BaseException, what: str) -> None:
        frames = [frame for frame in traceback.extract_tb(exception.__traceback__) if frame.filename == self.path]
        line, column, reason = 0, 0, str(exception)
        if isinstance(exception, SyntaxError) and exception.filename == self.path:
            line, column, reason = exception.lineno or 0, (exception.offset or 1) - 1, exception.msg
        elif frames:
            line, column = frames[-1].lineno or 0, frames[-1].colno or 0
        if "'tuple' object is not callable" in reason:
            reason += "; is a comma missing?"
        message = f"{what}: {type(exception).__name__}: {reason}"
        fault = self._diagnostic(message, Span(line, column, sys.maxsize) if line else None)
        if fault not in self.faults:  # a loop meets it again
            self.faults.append(fault)

    def _at(self, value: object, line: int, start: int, end: int) -> object:
        self._spans.setdefault(id(value), (Span(line, start, end), value))
        return value

    def _all_at(self, value: object, line: int, start: int, end: int) -> object:
        """Rules that a function puts together have no place but that of its call."""
        for rule in value if isinstance(value, list) else getattr(value, "_nirkit_rules", ()):
            if isinstance(rule, tuple) or not isinstance(value, list):
                self._at(rule, line, start, end)
        return value

    def _attempt(self, compute: Callable[[], object], *_: int) -> list[object]:
        try:
            return [compute()]
        except Exception as exception:
            self._blame(exception, "this rule cannot be computed")
            return []

    def _import(self, name: str, *arguments: Any, **keywords: Any) -> ModuleType | SimpleNamespace:
        if name == "nir_algebraic":
            return SimpleNamespace(
                AlgebraicPass=self._pass, ignore_exact=_ignore_exact, TestStatus=TestStatus, TransformCondExpr=When
            )
        if name == "nir_opcodes":
            return SimpleNamespace(type_sizes=_type_sizes)
        if name == "argparse":
            return SimpleNamespace(**{**vars(argparse), "ArgumentParser": _Arguments})
        return builtins.__import__(name, *arguments, **keywords)

    def _pass(self, pass_name: str, transforms: Iterable[object], *_: object, **options: object) -> SimpleNamespace:
        rules = list(transforms)
        self.tables.setdefault(pass_name, []).extend(rules)
        self._has_tests |= "build_tests" in options
        return SimpleNamespace(render=str, render_tests=str, _nirkit_rules=rules)


class _IgnoringExact(tuple[object, ...]):
    """An expression whose `exact` flag does not stop a match. That changes no value."""

    def __repr__(self) -> str:
        return f"ignore_exact{super().__repr__()}"


def _ignore_exact(*expression: object) -> _IgnoringExact:
    return _IgnoringExact(expression)


def _is_rule(value: object) -> bool:
    return isinstance(value, tuple) and len(value) > 1 and isinstance(value[0], tuple)
