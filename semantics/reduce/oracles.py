"""What makes a shader worth keeping for `nir-reduce`: a pipeline's failure, or the user's own command."""

from __future__ import annotations

import dataclasses
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.limits import current_limits, using_limits
from nirkit.core.pipeline.catalog import Catalog
from nirkit.core.pipeline.manager import PassError, PassManager
from nirkit.core.pipeline.plan import Plan
from nirkit.core.programs import running, words_of
from nirkit.core.time_limits import OutOfTime, time_limit
from nirkit.semantics.verify.compare import compare
from nirkit.semantics.verify.trials import Trials
from nirkit.semantics.verify.verdict import Verdict

_STEP_BUDGETS = (500, 1_000, 2_000, 4_000, 16_000, 64_000, 256_000, 1_000_000)
_SMALL = 20  # instructions


class Failure(NamedTuple):
    """Two failures count as the same if their kinds are equal, so that the search does not drift to another bug."""

    kind: tuple[str, ...]
    description: str


class PipelineOracle:
    """Tells how a pipeline goes wrong on a shader, if it does. The first shader that it sees is the original."""

    def __init__(self, plan: Plan, catalog: Catalog, seconds: int) -> None:
        self._manager = PassManager(plan, catalog)
        self._seconds = seconds
        self._seen_original = False
        self._witness: tuple[Mapping[str, Any], int] | None = None  # a case that shows a miscompile, and its steps

    def __call__(self, shader: Shader) -> Failure | None:
        result = clone_shader(shader)
        is_original, self._seen_original = not self._seen_original, True
        try:
            with time_limit(self._seconds):
                self._manager.run(result)
        except OutOfTime:
            return Failure(("hang",), f"the pipeline takes more than {self._seconds} seconds")
        except PassError as error:
            heading, *details = error.diagnostics
            cause = type(error.__cause__).__name__ if error.__cause__ else _gist(details[0].message if details else "")
            return Failure((error.step.pass_.name, cause), heading.message)
        except NirError as error:
            return Failure((_gist(error.diagnostics[0].message),), error.diagnostics[0].message)
        verdict = self._first_verdict(shader, result) if is_original else self._quick_verdict(shader, result)
        if verdict and verdict.status == "differs":
            return Failure(("miscompile",), f"the pipeline miscompiles: {verdict.reason}")
        return None

    def _first_verdict(self, shader: Shader, result: Shader) -> Verdict:
        verdict = compare(shader, result)
        if verdict.case is None:
            return verdict
        for steps in _STEP_BUDGETS:
            self._witness = (verdict.case, steps)
            with using_limits(dataclasses.replace(current_limits(), steps=steps)):
                if Trials.replaying(shader, result, verdict.case).on(verdict.case).status == "differs":
                    break
        return verdict

    def _quick_verdict(self, shader: Shader, result: Shader) -> Verdict | None:
        """Edits often make a loop endless, so a candidate gets about the steps that the original needed.

        A large one gets only the known case. A small one gets what `--verify` tries, so that it confirms the result.
        """
        if self._witness is None or str(result) == str(shader):
            return None
        case, steps = self._witness
        with using_limits(dataclasses.replace(current_limits(), steps=steps)):
            is_small = shader.instruction_count() <= _SMALL
            verdict = Trials.replaying(shader, result, case).on(case)
            return compare(shader, result) if is_small and verdict.status != "inconclusive" else verdict


def _gist(message: str) -> str:
    """A message without the names and numbers that change as the shader shrinks."""
    return re.sub(r"%\w+|'[^']*'|\d+|\bthe \w+", "", message)


def command_failure(command: str, candidate: Path, seconds: int, shader: Shader) -> Failure | None:
    """Run a command on the shader, without a shell. The file's path replaces `{}`, or else comes last."""
    words = words_of(command)
    argv = [word.replace("{}", str(candidate)) for word in words] if "{}" in command else [*words, str(candidate)]
    candidate.write_text(str(shader), encoding="utf-8", errors="surrogateescape")
    with running(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None
    return None if status else Failure(("command",), "the command succeeds")
