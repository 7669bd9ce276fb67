"""Comparing two shaders that were printed apart, and so share no names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping

from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.control import Block
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.lineage import Link
from nirkit.core.ir.printer import header_lines
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ops.indices import INDICES
from nirkit.core.text.changes import ChangeTracker
from nirkit.core.text.counterparts import pair_up
from nirkit.core.text.diff import Change, unified_diff
from nirkit.core.text.reader import Reading
from nirkit.core.text.rows import Subject

_SERIAL = re.compile(r"[#@]\d+$")
_HASH_FIELDS = ("source_sha1:", "source_blake3:")


def is_whole(reading: Reading) -> bool:
    """With only these faults a shader is still read whole, and the step that broke it is the one worth seeing."""
    return all(error.code in ("dominance", "bit-size") for error in reading.errors)


class DumpTracker(ChangeTracker):
    """Follows a shader through its dumps. They hold no lineage, so instructions are matched by what they compute.

    The first dump keeps its names, and each instruction of the next takes the name of its counterpart.
    """

    def __init__(self, first: Shader, *, header: bool = True, divergence: bool = True) -> None:
        self._header, self._divergence = header, divergence
        shader = self._normalized(first)
        self._own_names = _names_in(shader)
        super().__init__(shader)

    def follow(self, dump: Shader) -> list[Change]:
        shader = self._normalized(dump)
        earlier_names, self._own_names = self._own_names, _names_in(shader)
        namesakes: dict[str, list[Function]] = {}
        for function in reversed(self._shader.defined_functions()):
            namesakes.setdefault(function.name, []).append(function)
        counterparts: dict[Subject, Subject] = {}
        links: list[Link] = []
        for function in shader.defined_functions():
            if candidates := namesakes.get(function.name):
                pairing = pair_up(candidates.pop(), function, earlier_names)
                _borrow_names(function, pairing.counterparts)
                counterparts |= pairing.counterparts
                links += pairing.links
        return self._move_on(shader, counterparts, links)

    def _normalized(self, dump: Shader) -> Shader:
        shader = clone_shader(dump)
        _normalize(shader, self._header, self._divergence)
        return shader


def compare_shaders(before: Shader, after: Shader, titles: tuple[str, str], *, header: bool = True) -> str:
    """A unified diff, empty if they differ only in numbering, layout or how their releases spell things."""
    divergence = all(f.shows_divergence for shader in (before, after) for f in shader.defined_functions())
    return unified_diff(DumpTracker(before, header=header, divergence=divergence).follow(after), *titles)


def _unnumbered(type: Type) -> Type:
    """Only its name is compared, since a dump has no more, and any length that a specialization constant gives."""
    return type if type.has_spec_length else type_named(_SERIAL.sub("", type.name))


def _normalize(shader: Shader, header: bool, divergence: bool) -> None:
    fields = [line.partition(":") for line in header_lines(shader) if header and not line.startswith(_HASH_FIELDS)]
    shader.header = [f"{re.sub(r'[ -]', '_', key) if colon else key}{colon}{value}" for key, colon, value in fields]
    entry, seen = shader.entrypoint, Counter[str]()
    for variable in (*shader.variables, *(local for function in shader.functions for local in function.locals)):
        stem = _SERIAL.sub("", variable.name)
        variable.name = f"{stem}#{seen[stem]}" if seen[stem] or not stem else stem
        variable.type = _unnumbered(variable.type)
        seen[stem] += 1
    for function in shader.functions:
        function.shows_divergence &= divergence
        # Only some releases print these.
        function.parameters = [parameter._replace(name="") for parameter in function.parameters]
        if function is entry and "entrypoint" not in function.attributes:
            function.attributes += ("entrypoint",)
        for instr in function.instructions():
            instr.debug = None
            if isinstance(instr, Deref):
                instr.type = _unnumbered(instr.type)
            elif isinstance(instr, IntrinsicCall):
                defaults = {index.name: index.default for index in instr.op.indices if index.name in INDICES}
                if "write_mask" in defaults:
                    defaults["write_mask"] = instr.write_mask
                instr.typed_indices = {
                    key: value for key, value in (defaults | dict(instr.typed_indices)).items() if value is not None
                }


def _names_in(shader: Shader) -> dict[Instr, str | None]:
    return {instr: instr.name for function in shader.functions for instr in function.instructions()}


def _borrow_names(function: Function, counterparts: Mapping[Subject, Subject]) -> None:
    for block in (*function.blocks(), function.end):
        twin = counterparts.get(block)
        block.label = twin.label if isinstance(twin, Block) else None
        for instr in block:
            twin = counterparts.get(instr)
            instr.name = twin.name if isinstance(twin, Instr) else None
