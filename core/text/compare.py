"""Comparing two shaders that were printed apart, and so share no names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from operator import attrgetter
from typing import NamedTuple

from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.control import Block, Construct, If
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const, Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ops.indices import INDICES
from nirkit.core.text.changes import ChangeTracker
from nirkit.core.text.diff import Change, aligned, unified_diff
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
        super().__init__(self._normalized(first))

    def follow(self, dump: Shader) -> list[Change]:
        shader = self._normalized(dump)
        namesakes: dict[str, list[Function]] = {}
        for function in reversed(self._shader.defined_functions()):
            namesakes.setdefault(function.name, []).append(function)
        counterparts: dict[Subject, Subject] = {}
        for function in shader.defined_functions():
            if candidates := namesakes.get(function.name):
                counterparts |= _borrow_names(candidates.pop(), function)
        return self._move_on(shader, counterparts)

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
    fields = [line.partition(":") for line in shader.header if header and not line.startswith(_HASH_FIELDS)]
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
                defaults |= {"write_mask": instr.write_mask} if "write_mask" in defaults else {}
                instr.indices = {
                    key: value for key, value in (defaults | dict(instr.indices)).items() if value is not None
                }


class _Item(NamedTuple):
    """An instruction or a block, with ever coarser keys to match it by."""

    subject: Instr | Block
    deep: object
    own: object
    kind: object


def _items(function: Function) -> list[_Item]:
    items: list[_Item] = []
    deep: dict[Instr, int] = {}  # a hash of each instruction and all that it is computed from
    for block in (*function.blocks(), function.end):
        owner = block.parent.owner
        place = (type(block.prev), type(owner), isinstance(owner, If) and block.parent is owner.else_body)
        items.append(_Item(block, (place, type(block.next), block is function.end), place, Block))
        for instr in block:
            own = (instr.opcode, instr.shape, _details(instr))
            deep[instr] = hash((own, *(deep.get(use.value) for use in instr.sources)))
            items.append(_Item(instr, deep[instr], own, (type(instr), instr.shape)))
    return items


def _details(instr: Instr) -> Hashable:
    match instr:
        case Const():
            return instr.values
        case Alu():
            return tuple(use.swizzle for use in instr.sources)
        case Deref():
            return (instr.variable and instr.variable.name, instr.member, instr.constant_index)
        case IntrinsicCall():
            return tuple(instr.indices.items())
    return None


def _borrow_names(model: Function, function: Function) -> dict[Subject, Subject]:
    """Returns what each part of the function stands for in the model."""
    counterparts: dict[Subject, Subject] = {function: model}
    keys = [attrgetter(key) for key in ("deep", "own", "kind")]
    for old, new in aligned(_items(model), _items(function), keys):
        twin, subject = old and old.subject, new and new.subject
        if isinstance(subject, Block):
            subject.label = twin.label if isinstance(twin, Block) else None
        elif isinstance(subject, Instr):
            subject.name = twin.name if isinstance(twin, Instr) else None
        if twin and subject:
            counterparts[subject] = twin
    # An `if` or a loop goes with its first block.
    for node in function.body.walk():
        first = counterparts.get(node.bodies[0].first) if isinstance(node, Construct) else None
        owner = first.parent.owner if isinstance(first, Block) else None
        if owner and type(owner) is type(node) and owner.bodies[0].first is first:
            counterparts[node] = owner
    return counterparts
