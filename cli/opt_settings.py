"""The flags of `nir-opt` that a worker needs."""

from typing import NamedTuple

from nirkit.cli.files import Intake
from nirkit.core.limits import Limits
from nirkit.core.source import Choices


class Settings(NamedTuple):
    passes: str = ""
    emit: str = "nir"
    annotate: tuple[str, ...] = ()
    strict: bool = False
    shader: int | None = None  # the only one to take from each file
    plugins: tuple[str, ...] = ()
    choices: Choices = Choices()
    limits: Limits = Limits()
    validate_each: bool = True
    check_analyses: bool = False
    verify_runs: int = 0  # none without --verify
    verify_cases: str | None = None
    verify_ignore: tuple[str, ...] = ()
    verify_tolerance: float = 0.0
    print_before: tuple[str, ...] = ()
    print_after: tuple[str, ...] = ()
    print_after_all: bool = False
    print_changed: bool = False
    tally: bool = False
    report: bool = False
    reproducer: str | None = None
    html_report: str | None = None
    timeout: int | None = None
    debug: bool = False

    @property
    def intake(self) -> Intake:
        return Intake(self.plugins, self.choices)
