"""GLSL types as C++ expressions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nirkit import CooperativeMatrix, Deref, ImageType, Member, Shader, Type, type_named
from nirkit.plugins.backends.c_builder.spelling import DIMENSIONS, bare_name, c_string, identifier, mark, truth
from nirkit.plugins.backends.naming import Identifiers

_ODD_FLOATS = {"bf": "BFLOAT16", "e4": "FLOAT_E4M3FN", "e5": "FLOAT_E5M2"}  # by how their names start
_ALIGNMENT = re.compile(r"x\d+a(\d+)B")


class Types:
    """Expressions for types. Structs and arrays are named first, by the statements that collect in `lines`."""

    def __init__(self, shader: Shader, identifiers: Identifiers) -> None:
        self.lines: list[str] = []
        self.guessed_members = False
        self._identifiers = identifiers
        self._named: dict[Type, str] = {}
        self._declared = {
            type_named(name): {member.name: member.type for member in struct.members or ()}
            for name, struct in shader.declared_structs.items()
        }
        self._members = shader.struct_members() | self._declared
        # An array's name does not say which of two structs of one name it holds, but its derefs do.
        self._elements = {
            deref.parent.type: deref.type
            for function in shader.functions
            for deref in function.instructions_of(Deref)
            if deref.parent and deref.parent.type.kind == "array" and deref.kind in ("array", "wildcard")
        }
        self._share_members(list(_copied_types(shader)))

    def _share_members(self, pairs: list[tuple[Type, Type]]) -> None:
        """Mesa copies only between structs with the same members in one order, and each side shows only some."""
        joined: dict[Type, list[Type]] = {}
        while pairs:
            first, second = pairs.pop()
            while (inner := self.element(first)) and (other := self.element(second)):
                first, second = inner, other
            ours, theirs = (joined.setdefault(type, [type]) for type in (first, second))
            if ours is theirs or first.kind != "struct":
                continue
            ours += theirs
            joined |= dict.fromkeys(theirs, ours)
            mine, yours = self.members(first), self.members(second)
            pairs += [(mine[name], yours[name]) for name in mine if name in yours]
            names = [*next((self.members(type) for type in ours if self.is_declared(type)), {}), *mine, *yours]
            for type in ours:
                known = mine | yours | self.members(type)
                self._members[type] = {name: known[name] for name in names if name in known}

    def element(self, type: Type) -> Type | None:
        return self._elements.get(type, type.element)

    def members(self, type: Type) -> dict[str, Type]:
        if type.members is not None:
            return {member.name: member.type for member in type.members}
        return self._members.get(type, {})

    def is_declared(self, type: Type) -> bool:
        return type.members is not None or type in self._declared

    def of(self, type: Type) -> str:
        if type.base:
            return _numeric(type)
        if type.image:
            return _image(type.image)
        if type.cooperative:
            return _cooperative(type.cooperative)
        if type.plain_name in ("void", "atomic_uint"):
            return f"glsl_{type.plain_name}_type()"
        if type not in self._named:
            self._named[type] = "glsl_uint_type()"  # what a struct that claims to hold itself gets for that member
            self._named[type] = self._define(type)
        return self._named[type]

    def _define(self, type: Type) -> str:
        if element := self.element(type):
            value = f"glsl_array_type({self.of(element)}, {type.length}, {type.stride or 0})"
        else:
            used = self.members(type) or {"unknown": type_named("uint")}
            members = type.members or [Member(name, kind) for name, kind in used.items()]
            value = f"struct_type({c_string(bare_name(type.name))}, {{{', '.join(map(self._member, members))}}})"
            if not self.is_declared(type) and not self.guessed_members:
                self.guessed_members = True
                self.lines.append(mark("the dump shows only the members in use, not their order or offsets"))
        name = self._identifiers.new(type.name.replace("[", " array "), "_t")
        self.lines.append(f"const glsl_type *{name} = {value};")
        return name

    def _member(self, member: Member) -> str:
        offset = "" if member.offset is None else f", {member.offset}"
        return f"{{{self.of(member.type)}, {c_string(member.name)}{offset}}}"


def _copied_types(shader: Shader) -> Iterator[tuple[Type, Type]]:
    for function in shader.functions:
        for copy in function.instructions("copy_deref"):
            ends = [use.value.type for use in copy.sources if isinstance(use.value, Deref)]
            if len(ends) == 2:
                yield ends[0], ends[1]


def _base(base: str | None, bits: int, name: str = "") -> str:
    if odd := _ODD_FLOATS.get(name[:2]):
        return f"GLSL_TYPE_{odd}"
    if (base, bits) == ("float", 64):
        return "GLSL_TYPE_DOUBLE"
    return f"GLSL_TYPE_{(base or 'void').upper()}{'' if bits in (1, 32) else bits}"


def _numeric(type: Type) -> str:
    base = _base(type.base, type.bits, type.name)
    rows, columns = type.components, 1
    if type.kind == "matrix" and type.element:
        rows, columns = type.element.components, type.length
    if alignment := _ALIGNMENT.search(type.name):
        layout = f"{type.stride or 0}, {truth(type.row_major)}, {int(alignment[1])}"
        return f"glsl_simple_explicit_type({base}, {rows}, {columns}, {layout})"
    if columns > 1:
        return f"glsl_matrix_type({base}, {rows}, {columns})"
    return f"glsl_vector_type({base}, {rows})" if rows > 1 else f"glsl_scalar_type({base})"


def _image(image: ImageType) -> str:
    if image.dim is None:
        return "glsl_bare_shadow_sampler_type()" if image.shadow else "glsl_bare_sampler_type()"
    flags = [image.shadow, image.arrayed] if image.kind == "sampler" else [image.arrayed]
    arguments = [DIMENSIONS[image.dim], *map(truth, flags), _base(image.base, image.bits)]
    return f"glsl_{image.kind}_type({', '.join(arguments)})"


def _cooperative(matrix: CooperativeMatrix) -> str:
    element = _base(matrix.element.base, matrix.element.bits, matrix.element.name)
    scope, use = identifier(matrix.scope, "SCOPE_"), identifier(matrix.use, "GLSL_CMAT_USE_")
    return f"cmat_type({element}, {scope}, {matrix.rows}, {matrix.columns}, {use})"
