"""Observers that follow each line of a shader through the passes."""

from __future__ import annotations

from collections.abc import Callable

from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.manager import Observer
from nirkit.core.pipeline.plan import Step
from nirkit.core.text.changes import ChangeTracker
from nirkit.core.text.diff import Change, unified_diff


class FollowChanges(Observer):
    """Reports what each pass did to each line, or None for a pass that left the text as it was."""

    def __init__(self, shader: Shader, report: Callable[[Step, list[Change] | None], object]) -> None:
        self.tracker, self.report = ChangeTracker(shader), report

    def after_pass(self, step: Step, shader: Shader, changed: bool, seconds: float) -> None:
        changes = self.tracker.update() if changed else []
        self.report(step, changes if any(change.before != change.after for change in changes) else None)


def print_changes(shader: Shader, write: Callable[[str], object]) -> Observer:
    """Prints a diff for each pass that changes something."""
    return FollowChanges(
        shader, lambda step, found: write(unified_diff(found or [], f"before {step}", f"after {step}"))
    )
