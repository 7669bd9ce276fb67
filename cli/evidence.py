"""What `nir-opt` saves about a run besides its output: `--reproducer` and `--html-report`."""

from __future__ import annotations

import dataclasses
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from nirkit.cli.common import limit_flags, show
from nirkit.cli.files import replacing
from nirkit.cli.opt_settings import Settings
from nirkit.core.diagnostics import NirError
from nirkit.core.ir.shader import Shader
from nirkit.core.pipeline.manager import Observer
from nirkit.core.pipeline.plan import Step
from nirkit.core.source import SourceText
from nirkit.plugins.host import load_plugins

# `histories` brings in Mako and the verifier, which would double the time of a plain run. So it is imported on use.
if TYPE_CHECKING:
    from nirkit.plugins.html_report import History


@dataclasses.dataclass(eq=False, repr=False)
class Evidence:
    """It is gathered where the passes run, which may be a worker, and saved by the main process."""

    reproducer: str = ""  # of the first failure
    histories: list[History] = dataclasses.field(default_factory=list)
    _recorded: Exception | None = None  # the failure that the last history shows already

    def add(self, later: Evidence) -> None:
        self.reproducer = self.reproducer or later.reproducer
        self.histories += later.histories

    @contextmanager
    def watching(self, shader: Shader, settings: Settings) -> Iterator[list[Observer]]:
        """Gives the observers for one shader, and takes note of a failure inside the `with` block."""
        observers: list[Observer] = []
        if settings.html_report:
            from nirkit.cli.histories import Recorder

            recorder = Recorder(shader, settings)
            self.histories.append(recorder.history)
            observers.append(recorder)
        snapshot = _Snapshot(shader) if settings.reproducer and not self.reproducer else None
        try:
            yield [*observers, snapshot] if snapshot else observers
        except NirError as error:
            if settings.html_report:
                recorder.fail(error, load_plugins(*settings.plugins).catalog.checks)
                self._recorded = error
            if snapshot and snapshot.running:
                self.reproducer = _heading(str(snapshot.running), error, settings) + snapshot.text
            elif snapshot:  # the results differ, say, or a fixpoint group never ends
                self.reproducer = _heading(" ".join(settings.passes.split()), error, settings) + snapshot.input
            raise

    def failed(self, error: Exception, file: str, source: SourceText | None, settings: Settings) -> None:
        """Take note of any failure, also one that came before the passes or after them."""
        if settings.html_report and error is not self._recorded:
            from nirkit.cli.histories import refusal

            self.histories.append(refusal(error, file, source))
        self._recorded = None

    def save(self, settings: Settings) -> None:
        if settings.reproducer and self.reproducer:
            with replacing(settings.reproducer) as stream:
                stream.write(self.reproducer)
            show(
                f"{settings.reproducer}: note: this holds the IR before the failure, and the command that replays it\n"
            )
        if settings.html_report:
            from nirkit.cli.histories import save_page

            save_page(settings.html_report, self.histories, f"nir-opt --passes={settings.passes}")


class _Snapshot(Observer):
    """Keeps the text of the shader from before the pass that is running."""

    def __init__(self, shader: Shader) -> None:
        self.running: Step | None = None
        self.input = self.text = str(shader)
        self._revision = shader.revision

    def before_pass(self, step: Step, shader: Shader) -> None:
        if shader.revision != self._revision:
            self.text, self._revision = str(shader), shader.revision
        self.running = step

    def after_pass(self, step: Step, shader: Shader, changed: bool, seconds: float) -> None:
        self.running = None


def _heading(passes: str, error: NirError, settings: Settings) -> str:
    """The `passes:` line also makes the file a test for the pytest plugin."""
    command = ["nir-opt", f"--passes={passes}", *(f"--load-plugin={Path(file).resolve()}" for file in settings.plugins)]
    if settings.check_analyses:
        command.append("--check-analyses")
    if settings.verify_runs:
        command += ["--verify", f"--verify-runs={settings.verify_runs}"]
    if settings.verify_ignore:
        command.append(f"--verify-ignore={','.join(settings.verify_ignore)}")
    if settings.verify_tolerance:
        command.append(f"--verify-tolerance={settings.verify_tolerance}")
    command += limit_flags(settings.limits)
    replay = shlex.join([*command, str(Path(settings.reproducer or "").resolve())])
    lines = f"passes: {passes}\nreplay: {replay}\nfailure: {error.diagnostics[0].message}".splitlines()
    return "".join(f"// {line}\n" for line in lines)
