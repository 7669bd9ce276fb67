"""Tests that are `.nir` files.

    // passes: inline,repair-ssa
    ...the input...
    //> ...what the pipeline prints, or the errors that it stops with...

Each shader is also run before and after the pipeline, as by `nir-opt --verify`, and a difference fails the test.
So does a comparison that is inconclusive, unless the file has the line `// verify: inconclusive`.
The file stays a valid input for `nir-opt`. Nothing in it is ever handed to a shell.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.manager import PassError, PassManager
from nirkit.core.pipeline.plan import parse_pipeline
from nirkit.core.text.reader import read_text

_PIPELINE = re.compile(r"^[ \t]*//[ \t]*passes:(.*)$", re.MULTILINE)
_INCONCLUSIVE = re.compile(r"^[ \t]*//[ \t]*verify:[ \t]*inconclusive\b", re.MULTILINE)
_EXPECTED = "//>"


class NirTest(NamedTuple):
    pipeline: str
    input: str
    expected: list[str]

    def with_expected(self, lines: Sequence[str]) -> str:
        """The file's text, with other expectations."""
        return f"{self.input.rstrip()}\n\n" + "".join(f"{_EXPECTED} {line}".rstrip() + "\n" for line in lines)


def read_test(text: str) -> NirTest | None:
    """None for a `.nir` file that names no pipeline and expects nothing, and so is no test."""
    pipeline = _PIPELINE.search(text)
    lines = text.split("\n")
    expected = [line[len(_EXPECTED) + 1 :].rstrip() for line in lines if line.startswith(_EXPECTED)]
    source = "\n".join(line for line in lines if not line.startswith(_EXPECTED))
    return NirTest(pipeline[1].strip() if pipeline else "", source, expected) if pipeline or expected else None


def run_test(test: NirTest, file: str, catalog: Catalog) -> list[str]:
    """The lines to compare with the expected ones. A pass that is at fault is never expected: that raises."""
    manager = PassManager(parse_pipeline(test.pipeline, catalog), catalog, check_analyses=True)
    lines = []
    for shader, diagnostics in read_text(test.input, file, catalog.operations, catalog.checks, catalog.readers):
        original = clone_shader(shader)
        try:
            manager.run(shader, diagnostics)
        except PassError:
            raise
        except NirError as refusal:
            lines += [
                f"{error.span.line if error.span else 0}: error: {error.message}" for error in refusal.diagnostics
            ]
            continue
        _check_meaning(original, shader, manager, may_be_open=bool(_INCONCLUSIVE.search(test.input)))
        printed = str(shader)
        again = next(read_text(printed, "<output>", catalog.operations))
        if again.errors or str(again.shader) != printed:
            raise NirError(Diagnostic("the output does not read back as itself", file=file), *again.errors)
        lines += [line.rstrip() for line in printed.rstrip().split("\n")]
    return lines


def _check_meaning(before: Shader, after: Shader, manager: PassManager, *, may_be_open: bool) -> None:
    # pytest loads this module in every project that has nirkit installed, so these wait until they are needed.
    from nirkit.semantics.verify.blame import explain
    from nirkit.semantics.verify.compare import Reference

    if not manager.plan:
        return
    reference, source = Reference(before), before.source
    verdict = reference.compare(after)
    if verdict.status == "differs":
        raise NirError(explain(reference, verdict, manager.plan, manager.catalog)[0])
    if verdict.status == "inconclusive" and not may_be_open:
        advice = "if that is expected, add the line '// verify: inconclusive'"
        message = f"the comparison is inconclusive, as {verdict.reason}; {advice}"
        raise NirError(source.diagnostic(message, source.whole(verdict.line or source.first_line), code="verify"))
