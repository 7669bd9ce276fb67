"""Comparing two shaders that were printed apart, and so share no names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.control import Block, If
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Const, Deref
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.printer import print_shader
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ops.indices import INDICES
from nirkit.core.text.diff import NameKeeper, unified_diff

_SERIAL = re.compile(r"[#@]\d+$")
_HASH_FIELDS = ("source_sha1:", "source_blake3:")
_CAREFUL_CELLS = 4_000_000  # up to this many pairs, a run of lines is aligned without difflib's shortcuts


def compare_shaders(before: Shader, after: Shader, titles: tuple[str, str], *, header: bool = True) -> str:
    """A unified diff, empty if they differ only in numbering, layout or how their releases spell things.

    The first keeps its names, and each instruction of the second takes the name of its counterpart.
    """
    old, new = clone_shader(before), clone_shader(after)
    divergence = all(f.shows_divergence for shader in (old, new) for f in shader.defined_functions())
    for shader in (old, new):
        _normalize(shader, header, divergence)
    names = NameKeeper()
    old_text = names.print(old)
    counterparts: dict[str, list[Function]] = {}
    for function in reversed(old.defined_functions()):
        counterparts.setdefault(function.name, []).append(function)
    for function in new.defined_functions():
        if candidates := counterparts.get(function.name):
            _borrow_names(candidates.pop(), function)
    names.print(new)
    return unified_diff(old_text, print_shader(new, keep_names=True), *titles)


def _unnumbered(type: Type) -> Type:
    return type_named(_SERIAL.sub("", type.name))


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
        function.shows_divergence = divergence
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
    keys: tuple[object, object, object]


def _items(function: Function) -> list[_Item]:
    items: list[_Item] = []
    deep: dict[Instr, int] = {}  # a hash of each instruction and all that it is computed from
    for block in (*function.blocks(), function.end):
        owner = block.parent.owner
        place = (type(block.prev), type(owner), isinstance(owner, If) and block.parent is owner.else_body)
        items.append(_Item(block, ((place, type(block.next), block is function.end), place, Block)))
        for instr in block:
            own = (instr.opcode, instr.shape, _details(instr))
            deep[instr] = hash((own, *(deep.get(use.value) for use in instr.sources)))
            items.append(_Item(instr, (deep[instr], own, (type(instr), instr.shape))))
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


def _aligned(old: Sequence[_Item], new: Sequence[_Item], level: int = 0) -> Iterator[tuple[_Item, _Item]]:
    """Match by the finest key, then what lies between those matches by the next."""
    if not (old and new) or level == len(old[0].keys):
        return
    old_keys, new_keys = [item.keys[level] for item in old], [item.keys[level] for item in new]
    if old_keys == new_keys:
        yield from zip(old, new)
        return
    matcher = SequenceMatcher(None, old_keys, new_keys, autojunk=len(old) * len(new) > _CAREFUL_CELLS)
    for tag, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        pair = old[old_from:old_to], new[new_from:new_to]
        yield from zip(*pair) if tag == "equal" else _aligned(*pair, level + 1)


def _borrow_names(model: Function, function: Function) -> None:
    items = _items(function)
    counterpart = {new.subject: old.subject for old, new in _aligned(_items(model), items)}
    for subject, _ in items:
        twin = counterpart.get(subject)
        if isinstance(subject, Block):
            subject.label = twin.label if isinstance(twin, Block) else None
        else:
            subject.name = twin.name if isinstance(twin, Instr) else None
