"""Printing what Mesa leaves out: the members of structs, layouts, and the rest of a variable's place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from nirkit.core.ir.types import Member, Type
from nirkit.core.ir.variable import Variable
from nirkit.core.values.facts import Facts
from nirkit.core.values.words import Access, Interpolation, words_of


def _facts_of(type: Type) -> Facts:
    arrays = type.arrays
    return Facts(strides=tuple([a.stride for a in arrays]), lengths=tuple([a.spec_length for a in arrays]))


def type_comment(type: Type) -> str:
    return _facts_of(type).comment if type.kind == "array" else ""


def variable_comment(variable: Variable) -> str:
    numbers = (variable.descriptor_set, variable.attachment, variable.blend_index, variable.stream)
    if variable.feedback is None and numbers == (None,) * 4 and not variable.decorations:
        return type_comment(variable.type)
    buffer, stride, offset = variable.feedback or (None, None, None)
    own = _facts_of(variable.type)
    return Facts(*numbers, buffer, stride, offset, own.strides, own.lengths, decorations=variable.decorations).comment


def _member_line(member: Member) -> str:
    words: list[str] = [*member.flags, *words_of(Access, member.access).order]
    if member.interpolation != Interpolation.NONE:
        words.append(member.interpolation)
    if member.compact:
        words.append("compact")
    if member.precision:
        words.append(member.precision)
    facts = _facts_of(member.type)._replace(
        offset=member.offset, location=member.location, words=tuple(words), decorations=member.decorations
    )
    return f"   {member.type} {member.name};{facts.comment}"


def _declaration(name: str, members: Iterable[Member], is_block: bool) -> list[str]:
    comment = "  // block" if is_block else ""
    return [f"struct {name} {{{comment}", *map(_member_line, members), "}"]


def declare_structs(declared: Iterable[Type], used: Iterable[Type]) -> list[str]:
    """The structs that the text declared, and then any other whose members are known, each after those that it holds.

    Reading puts a struct without facts among the `declared`, so those go first: then a second printing is the same.
    """
    lines: dict[str, list[str]] = {}

    def add(types: Iterable[Type]) -> None:
        for struct in _structs_in(types, set(lines)):
            lines[struct.name] = _declaration(struct.name, struct.members or (), struct.is_block)

    for struct in declared:
        members = struct.members or ()
        add(member.type for member in members)
        lines[struct.name] = _declaration(struct.name, members, struct.is_block)
    others = list(_structs_in(used, set(lines)))
    add(struct for struct in others if not has_facts(struct))
    add(others)
    return [line for declaration in lines.values() for line in declaration]


def has_facts(struct: Type) -> bool:
    """Whether its declaration needs any comment."""
    return struct.is_block or any("//" in _member_line(member) for member in struct.members or ())


def _structs_in(types: Iterable[Type], seen: set[str]) -> Iterator[Type]:
    for type in types:
        struct = type.innermost
        if struct.members is not None and struct.name not in seen:
            seen.add(struct.name)
            yield from _structs_in((member.type for member in struct.members), seen)
            yield struct
