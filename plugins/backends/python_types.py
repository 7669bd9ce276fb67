"""Types as Python expressions. One that has more than its name tells is built from its parts."""

from __future__ import annotations

from nirkit import Member, Type, type_named
from nirkit.plugins.backends.naming import Identifiers
from nirkit.plugins.backends.python_text import arguments, literal


class TypeTexts:
    """`declarations` holds a statement for each struct that an expression has named so far."""

    def __init__(self) -> None:
        self.declarations: list[str] = []
        self._structs: dict[Type, str] = {}
        self._identifiers = Identifiers()

    def argument(self, type: Type) -> str:
        """For a parameter that takes a name as well as a type."""
        return literal(type.name) if type == type_named(type.name) else self.expression(type)

    def expression(self, type: Type) -> str:
        if type == type_named(type.name):
            return f"type_named({literal(type.name)})"
        if type.element:
            length = f"SpecValue.read({literal(str(type.spec_length))})" if type.spec_length else str(type.length)
            return f"array_type({arguments(self.expression(type.element), length, stride=type.stride)})"
        if type not in self._structs:
            members = "".join(f"    {self._member(member)},\n" for member in type.members or ())
            name = self._structs[type] = self._identifiers.new(type.name, "_type")
            given = arguments(literal(type.name), f"[\n{members}]", is_block=type.is_block or None)
            self.declarations.append(f"{name} = struct_type({given})")
        return self._structs[type]

    def _member(self, member: Member) -> str:
        given = arguments(
            literal(member.name),
            self.expression(member.type),
            offset=member.offset,
            access=f"frozenset({literal(sorted(member.access))})" if member.access else None,
            location=member.location and f"Location.read({literal(str(member.location))})",
            interpolation=None if member.interpolation == "INTERP_MODE_NONE" else literal(member.interpolation),
            flags=literal(member.flags) if member.flags else None,
            compact=member.compact or None,
            precision=member.precision and f"Precision({literal(member.precision)})",
            decorations=literal(member.decorations) if member.decorations else None,
        )
        return f"Member({given})"
