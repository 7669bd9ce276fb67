"""Watching a pipeline: printing the IR around passes, and counting what they do."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass

from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.manager import Observer
from nirkit.core.pipeline.plan import Step


class PrintIr(Observer):
    """Prints the shader before or after the passes named. The output is a trace that nirkit reads back."""

    def __init__(self, write: Callable[[str], object], before: Collection[str], after: Collection[str]) -> None:
        self.write, self.before, self.after = write, before, after

    def before_pass(self, step: Step, shader: Shader) -> None:
        if step.pass_.name in self.before:
            self.write(f"// before {step}\n{shader}")

    def after_pass(self, step: Step, shader: Shader, changed: bool, seconds: float) -> None:
        if step.pass_.name in self.after:
            self.write(f"// after {step}{'' if changed else ' (no change)'}\n{shader}")


@dataclass(eq=False, repr=False)
class PassTally:
    """The counts and the time of one pass, over all its runs."""

    runs: int = 0
    changes: int = 0
    seconds: float = 0.0
    instructions: int = 0  # added, or if negative removed

    def add(self, other: PassTally) -> None:
        self.runs += other.runs
        self.changes += other.changes
        self.seconds += other.seconds
        self.instructions += other.instructions


class Tally(Observer):
    """Adds up each pass's runs, time and effect in `passes`."""

    def __init__(self, passes: dict[str, PassTally]) -> None:
        self.passes = passes
        self._count: int | None = None

    def before_pass(self, step: Step, shader: Shader) -> None:
        self._count = shader.instruction_count() if self._count is None else self._count

    def after_pass(self, step: Step, shader: Shader, changed: bool, seconds: float) -> None:
        before = self._count or 0
        self._count = shader.instruction_count() if changed else before
        self.passes.setdefault(step.pass_.name, PassTally()).add(PassTally(1, changed, seconds, self._count - before))
