"""The syntax that Mesa printed before 23.3. It is translated on reading, so nothing outside this package knows it.

Its reader and Lark would add a third to a short run, so the other modules are imported only when needed.
"""

from __future__ import annotations

import re

from nirkit import Backend, Dialect, Draft, Operations, Shader, SourceText, backend, hookimpl
from nirkit.core.text.reader import draft_of

_HINTS = ("ssa_", "block_", "decl_reg v", "decl_reg 3", "intrinsic ", "-%", "abs(", ".sat", "returning ", " r0")
_ONLY_CLASSIC = (
    r"(?m)^[ \t]*(?:block block_\d+:|decl_(?:reg|overload) |decl_function .*returning |intrinsic \w+ \(|if ssa_\d"
    r"|(?:\w+ +){0,3}(?:ssa_\d+|g?r\d+\S*) = |[^/\n]*= \w+!?(?:\.sat\b| [^/\n]*(?:-|abs\()%))"
)


def _is_classic(lines: list[str]) -> bool:
    text = "\n".join(lines)
    return any(hint in text for hint in _HINTS) and re.search(_ONLY_CLASSIC, text) is not None


def _read(source: SourceText, operations: Operations) -> Draft:
    from nirkit.plugins.classic.assembler import ClassicAssembler

    return draft_of(ClassicAssembler(source, operations), ())


def _todays_names(name: str, bits: int) -> list[str]:
    from nirkit.plugins.classic.renames import modern_intrinsic, modern_opcode

    intrinsics = [modern_intrinsic(name, has_chains=way, has_indices=False, unsigned=False)[0] for way in (True, False)]
    return [*intrinsics, modern_opcode(name, bits)]


CLASSIC = Dialect(
    "classic",
    "the syntax from before Mesa 23.3",
    _is_classic,
    _read,
    # `ssa_3` is the value named `3`, and the register `r0` is named `r0`.
    value_name=re.compile(r"(?<![^\s(\[*&),:;-])(?<!deref_var &)(?:%|ssa_(?=\d+\b)|(?=g?r\d+\b))(\w+)"),
    declaration=r"decl_(?:reg|overload) |(?:con |div )?block block_0:",
    instruction=(
        r"(?:(?:con|div) +)?(?:vec\d+ +)?(?:\d[\dx]* +)?(?:(?:con|div) +)?(?:%|ssa_)\w[^\s=]* *= *[a-z@(%]"
        r"|g?r\d+(?:[.\[][^=]{1,80})? = (?:load_const|intrinsic|[a-z]\S* (?:-|abs\()*(?:%|ssa_|g?r\d))"
        r"|intrinsic \w+ \(|if +(?:ssa_|r\d)\S* *(?:\{|//|/\*)"
    ),
    other_line=r"(\S+ +){0,2}ssa_\w+ *=|(call|goto) \S+ +ssa_|pcopy:|g?r\d+\S* = ",
    todays_names=_todays_names,
)


@backend("nir-classic", suffix=".nir")
def emit_classic(shader: Shader) -> str:
    """NIR as Mesa 23.0 prints it, with registers, write masks and modifiers."""
    from nirkit.plugins.classic.printer import print_classic

    return print_classic(shader)


@hookimpl
def nirkit_readers() -> list[Dialect]:
    return [CLASSIC]


@hookimpl
def nirkit_backends() -> list[Backend]:
    return [emit_classic]
