"""Tests that are `.nir` files.

    // passes: inline,repair-ssa
    ...the input...
    // CHECK: ...a part of what the pipeline prints...
    //> ...or all of it, or the errors that it stops with...

Each shader is also compared before and after the pipeline, as by `nir-opt --verify`, and a difference fails the test.
So does a comparison that is inconclusive, unless `// verify: inconclusive` expects it. `// verify: off, REASON`
leaves it out. The file stays a valid input for `nir-opt`. Nothing in it is ever handed to a shell.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic, NirError, Span, errors_in
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.manager import PassError, PassManager
from nirkit.core.pipeline.plan import parse_pipeline
from nirkit.core.text.reader import read_text
from nirkit.plugins.library import validate
from nirkit.plugins.testing.check_lines import DIRECTIVE, match_check_lines, without_directives
from nirkit.semantics.verify.blame import explain
from nirkit.semantics.verify.compare import compare

_PIPELINE = re.compile(r"^[ \t]*//[ \t]*passes:(.*)$", re.MULTILINE)
_VERIFY = re.compile(r"^[ \t]*//[ \t]*verify:[ \t]*(.*)$", re.MULTILINE)
_EXPECTED = "//>"


class NirTest(NamedTuple):
    pipeline: str
    input: str
    expected: list[str]

    @property
    def has_check_lines(self) -> bool:
        return DIRECTIVE.search(self.input) is not None

    def with_expected(self, lines: Sequence[str]) -> str:
        """The file's text, with other expectations."""
        return f"{self.input.rstrip()}\n\n" + "".join(f"{_EXPECTED} {line}".rstrip() + "\n" for line in lines)


def read_test(text: str) -> NirTest | None:
    """None for a `.nir` file that names no pipeline and expects nothing, and so is no test."""
    pipeline = _PIPELINE.search(text)
    lines = text.split("\n")
    expected = [line[len(_EXPECTED) + 1 :].rstrip() for line in lines if line.startswith(_EXPECTED)]
    source = "\n".join(line for line in lines if not line.startswith(_EXPECTED))
    test = NirTest(pipeline[1].strip() if pipeline else "", source, expected)
    return test if pipeline or expected or test.has_check_lines else None


def run_test(test: NirTest, file: str, catalog: Catalog, *, strict: bool = False) -> list[str]:
    """The lines to compare with the expected ones. A pass that is at fault is never expected: that raises.

    So does a false CHECK line, and with `strict` a pipeline that turns strictly valid NIR into any other.
    """
    manager = PassManager(parse_pipeline(test.pipeline, catalog), catalog, check_analyses=True)
    comparison = _comparison(test, file)
    lines: list[str] = []
    refusals: list[Diagnostic] = []
    text = without_directives(test.input)
    for shader, diagnostics in read_text(text, file, catalog.operations, catalog.checks, catalog.readers):
        original = clone_shader(shader)
        try:
            manager.run(shader, diagnostics)
        except PassError:
            raise
        except NirError as refusal:
            refusals += refusal.diagnostics
            lines += [f"{e.span.line if e.span else 0}: error: {e.message}" for e in refusal.diagnostics]
            continue
        if strict and (errors := _strict_errors(shader)) and not _strict_errors(original):
            raise NirError(Diagnostic("Mesa would accept the input, but not the output", file=file), *errors)
        if manager.plan and comparison != "off":
            _check_meaning(original, shader, manager, may_be_open=comparison == "inconclusive")
        lines += _printed(shader, file, catalog)
    if test.has_check_lines:
        # A test of CHECK-NOT lines alone would otherwise pass on input that was never transformed.
        if refusals and not test.expected and not any("error" in found for found in DIRECTIVE.findall(test.input)):
            raise NirError(*refusals)
        match_check_lines(test.input, file, "\n".join(lines) + "\n")
    return lines


def _comparison(test: NirTest, file: str) -> str:
    """What a `// verify:` line asks for, if there is one."""
    found = _VERIFY.search(test.input)
    if found is None:
        return ""
    if asked := re.match(r"inconclusive\b|off(?=\W+\w)", found[1]):
        return asked[0]
    line = test.input.count("\n", 0, found.start()) + 1
    message = "expected '// verify: inconclusive', or '// verify: off, ' and the reason"
    raise NirError(Diagnostic(message, file=file, span=Span(line, 0, len(found[0]))))


def _strict_errors(shader: Shader) -> list[Diagnostic]:
    return errors_in(validate(shader, strict=True))


def _printed(shader: Shader, file: str, catalog: Catalog) -> list[str]:
    printed = str(shader)
    again = next(read_text(printed, "<output>", catalog.operations))
    if again.errors or str(again.shader) != printed:
        raise NirError(Diagnostic("the output does not read back as itself", file=file), *again.errors)
    return [line.rstrip() for line in printed.rstrip().split("\n")]


def _check_meaning(before: Shader, after: Shader, manager: PassManager, *, may_be_open: bool) -> None:
    verdict, source = compare(before, after), before.source
    if verdict.status == "differs":
        raise NirError(explain(before, verdict, manager.plan, manager.catalog)[0])
    if verdict.status == "inconclusive" and not may_be_open:
        advice = "if that is expected, add the line '// verify: inconclusive'"
        message = f"the comparison is inconclusive, as {verdict.reason}; {advice}"
        raise NirError(source.diagnostic(message, source.whole(verdict.line or source.first_line), code="verify"))
