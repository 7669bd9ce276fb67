"""`nir-verify --module`: the SPIR-V that a log's shaders were made from."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable, Sequence

from blake3 import blake3

from nirkit.cli.files import Intake, read_sources
from nirkit.cli.verify_steps import Fault, Stream
from nirkit.core.diagnostics import Diagnostic, NirError
from nirkit.core.source import SourceText
from nirkit.semantics.verify.steps import Dump, Step

_FIELD = re.compile(r"\s*(shader|source_blake3): *(?:MESA_SHADER_)?(.*)")
_HEADER_LINES = 12


class Modules:
    """A dump's `source_blake3` is the hash of its module, so a log of many pipelines needs no guess."""

    def __init__(self, files: Sequence[str], intake: Intake) -> None:
        """Raises `NirError`."""
        self._by_stage: dict[str, dict[str, Dump]] = {}  # and then by hash
        for file in dict.fromkeys(files):
            for number, source in enumerate(read_sources(file, intake), 1):
                if not source.data:
                    raise NirError(Diagnostic("--module takes a SPIR-V module, and this is text", file=source.file))
                words = struct.unpack("<8I", blake3(source.data).digest())
                digest = ", ".join(f"{word:#010x}" for word in words)
                other = self._by_stage.setdefault(source.stage, {}).setdefault(digest, Dump(source, number))
                if other.number != number:
                    message = f"it has two {source.stage} shaders, which no dump tells apart; give --entry-point"
                    raise NirError(Diagnostic(message, file=source.file))

    def added_to(self, stream: Iterable[Step | Fault]) -> Stream:
        """Each step gets its shader's module, and the first dump of a shader gets a step from there."""
        unused = {module.source.file for by_hash in self._by_stage.values() for module in by_hash.values()}
        reached: set[tuple[str, int]] = set()
        for step in stream:
            if isinstance(step, Fault) or (module := self._module_of(step.before.source)) is None:
                yield step
                continue
            unused.discard(module.source.file)
            step, file = step._replace(module=module), step.after.source.file
            if (file, step.before.number) not in reached:
                yield step._replace(before=module, after=step.before, open_titles=(), links=(), enclosing=None)
            reached.update([(file, step.before.number), (file, step.after.number)])
            yield step
        for file in sorted(unused):
            message = "no shader of the trace was made from this module: none has its stage and its source_blake3"
            yield Fault(NirError(Diagnostic(message, file=file)), file)

    def _module_of(self, source: SourceText) -> Dump | None:
        """Where a release prints no such hash, the stage alone decides, if only one module has it."""
        matches = filter(None, map(_FIELD.match, source.lines[:_HEADER_LINES]))
        fields = {found[1]: found[2].strip() for found in matches}
        by_hash = self._by_stage.get(fields.get("shader", "").lower(), {})
        if "source_blake3" in fields:
            return by_hash.get(fields["source_blake3"].strip("{}"))
        return next(iter(by_hash.values())) if len(by_hash) == 1 else None
