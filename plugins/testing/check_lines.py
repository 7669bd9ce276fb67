"""`// CHECK:` lines, as LLVM's FileCheck has them, through the `filecheck` package."""

from __future__ import annotations

import io
import re

from filecheck.finput import FInput
from filecheck.matcher import Matcher
from filecheck.options import Options
from filecheck.parser import Parser, pattern_for_opts

from nirkit.core.diagnostics import Diagnostic, NirError, Span

# Anything that looks like a directive counts, so that a misspelt one fails and is not taken for a comment.
DIRECTIVE = re.compile(r"^(?![ \t]*//(?:>|[ \t]*COM:)).*?//+[ \t]*(CHECK(?:\b|_).*)", re.MULTILINE)
_WELL_FORMED = re.compile(r"CHECK(-(NEXT|NOT|DAG|SAME|LABEL|EMPTY|COUNT-\d+))?(\{LITERAL\})?:")


def without_directives(test: str) -> str:
    """The reader keeps some comments, and a directive that is printed again would match itself."""
    return DIRECTIVE.sub(lambda found: found[0].removesuffix(found[1]).rstrip("/ \t"), test)


def match_check_lines(test: str, file: str, output: str) -> None:
    """Raises `NirError` unless the output is as the test's directives say."""
    directives = []  # one for each line of the test, so that messages have its line numbers
    for number, line in enumerate(test.split("\n"), 1):
        found = DIRECTIVE.match(line)
        if found and not _WELL_FORMED.match(found[1]):
            message = "expected CHECK: or CHECK- with NEXT, NOT, DAG, SAME, LABEL, EMPTY or COUNT-N, and a colon"
            raise NirError(Diagnostic(message, file=file, span=Span(number, found.start(1), len(line))))
        directives.append(found[1] if found else "")
    options = Options(file, "output", comment_prefixes=["COM:"])
    parser = Parser(options, io.StringIO("\n".join(directives) + "\n"), *pattern_for_opts(options))
    matcher = Matcher(options, FInput("output", output), parser)
    matcher.stderr = report = io.StringIO()
    if matcher.run():
        raise NirError(Diagnostic(f"a CHECK line fails:\n{report.getvalue()}\nThe output was:\n{output}", file=file))
