"""A whole shader."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType

from nirkit.core.diagnostics import NirError, Span
from nirkit.core.ir.control import Node
from nirkit.core.ir.function import Function, Parameter
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.layout import with_layout
from nirkit.core.ir.lineage import Link
from nirkit.core.ir.printer import print_shader
from nirkit.core.ir.types import Member, Type, struct_type
from nirkit.core.ir.variable import Variable
from nirkit.core.ops.float_controls import PLAIN, FloatControls, float_controls_in
from nirkit.core.ops.operations import Operations, portable_operations
from nirkit.core.source import SourceText
from nirkit.core.values.header import Field, FieldValue, make_field, read_field
from nirkit.core.values.slots import Location
from nirkit.core.values.specialization import SpecConstant, SpecValue
from nirkit.core.values.words import Access, Mode, Stage

Located = Instr | Use | Node | Variable | Function
_BOUND_MODES = (Mode.UBO, Mode.SSBO, Mode.UNIFORM, Mode.IMAGE)


class Shader:
    """`str(shader)` is its text as Mesa would print it."""

    def __init__(self, stage: str = Stage.COMPUTE, operations: Operations | None = None) -> None:
        self.stage: str = Stage(stage)
        self._header: list[Field] = []
        self.declared_structs: dict[str, Type] = {}  # by name. Mesa declares structs only on request.
        self.variables: list[Variable] = []
        self.functions: list[Function] = []
        self.operations = operations or portable_operations()
        self.source = SourceText("<shader>", [])
        self._edits = 0
        self._lineage: list[Link] | None = None  # kept only once a `ChangeTracker` asks

    @property
    def fields(self) -> Mapping[str, FieldValue]:
        """The header's fields as typed values, by today's names: `fields["workgroup_size"]` is `(8, 8, 1)`."""
        return MappingProxyType({field.key: field.value for field in self._header})

    def set_field(self, key: str, value: FieldValue | None) -> None:
        """Change a field of the header, or add it at the end. None removes it."""
        position = next((at for at, field in enumerate(self._header) if field.key == key), len(self._header))
        self._header[position : position + 1] = [] if value is None else [make_field(key, value)]
        self.touch()

    def _read_header(self, lines: Iterable[str]) -> None:
        self._header = [read_field(line) for line in lines]
        self.touch()

    # Text goes in, as it does to a constructor. Only `fields` comes out.
    header = property(fset=_read_header, doc="Assign the lines that follow `shader:`, as Mesa prints them.")

    @property
    def float_controls(self) -> FloatControls:
        """How the header asks for floats to be computed."""
        is_plain = all(field.key != "float_controls_execution_mode" for field in self._header)
        return PLAIN if is_plain else float_controls_in(self.fields)

    @property
    def spec_constants(self) -> dict[int, SpecConstant]:
        """The open specialization constants that the header declares, used or not, by id."""
        keys = ((field.key.removeprefix("spec_constant[")[:-1], field) for field in self._header)
        return {int(id): SpecConstant.read(str(field.value)) for id, field in keys if id.isdecimal()}

    @property
    def spec_workgroup_size(self) -> tuple[SpecValue, ...] | None:
        """The workgroup's size, if specialization constants give it. `workgroup_size` then follows their defaults."""
        text = self.fields.get("spec_workgroup_size")
        return None if text is None else tuple(map(SpecValue.read, str(text).split()))

    @property
    def entrypoint(self) -> Function | None:
        """The function marked as such. Older dumps mark none: then it is `main`, or the first that nothing calls."""
        defined = self.defined_functions()
        for function in defined:
            if "entrypoint" in function.attributes:
                return function
        called = {callee for function in defined for callee in function.callees()}
        roots = [function for function in defined if function not in called]
        return next((function for function in defined if function.name == "main"), roots[0] if roots else None)

    def defined_functions(self) -> list[Function]:
        return [function for function in self.functions if function.has_body]

    def add_function(
        self,
        name: str,
        parameters: Collection[Parameter] = (),
        attributes: Collection[str] = (),
        *,
        has_body: bool = True,
    ) -> Function:
        self.functions.append(Function(self, name, parameters, attributes, has_body=has_body))
        self.touch()
        return self.functions[-1]

    def remove_functions(self, functions: Collection[Function]) -> None:
        if unwanted := set(functions):
            self.functions = [function for function in self.functions if function not in unwanted]
            self._edits += 1 + sum(function.revision for function in unwanted)

    def add_variable(self, variable: Variable) -> Variable:
        self.variables.append(variable)
        self.touch()
        return variable

    def add_buffer(self, name: str, members: Iterable[Member], *, descriptor_set: int, binding: int) -> Variable:
        """A storage buffer, laid out as std430 where the members do not say. Raises `NirError` if the binding is taken.

        A dump does not tell a variable's set, so there the binding must be free in all.
        """
        for other in self.variables:
            if (
                other.mode in _BOUND_MODES
                and other.binding == binding
                and other.descriptor_set in (None, descriptor_set)
            ):
                place = f"set {descriptor_set}, binding {binding}"
                message = f"the buffer '{name}' cannot be added at {place}, which '{other.name or other.type}' has"
                raise NirError(self.source.diagnostic(message, self.span(other)))
        block = with_layout(struct_type(f"{name}_block", members, is_block=True))
        buffer = Variable(name, block, Mode.SSBO, descriptor_set=descriptor_set)
        buffer.placement, buffer.access = (
            Location(None, driver_location=0, binding=binding),
            frozenset({Access.RESTRICT}),
        )
        return self.add_variable(buffer)

    def remove_variables(self, variables: Collection[Variable]) -> None:
        if unwanted := set(variables):
            self.variables = [variable for variable in self.variables if variable not in unwanted]
            self.touch()

    def struct_members(self) -> dict[Type, dict[str, Type]]:
        """The members that derefs show each struct to have. There may be more, and the order means nothing."""
        members: dict[Type, dict[str, Type]] = {}
        for function in self.functions:
            for deref in function.instructions_of(Deref):
                if deref.kind == "struct" and deref.parent:
                    members.setdefault(deref.parent.type, {}).setdefault(deref.member, deref.type)
        return members

    def instruction_count(self) -> int:
        return sum(len(function.body.instructions()) for function in self.functions)

    def touch(self) -> None:
        """Record an edit made by assigning to an attribute of the shader or of one of its variables."""
        self._edits += 1

    @property
    def revision(self) -> int:
        """Grows with every edit to the shader or to a function in it."""
        total = self._edits
        for function in self.functions:
            total += function.revision
        return total

    def span(self, item: Located) -> Span | None:
        """Where something stands in the text that the shader was read from."""
        if isinstance(item, Use):
            siblings = item.user.sources if isinstance(item.user, Instr) else [item]
            mentions = [use for use in siblings if use.value.name == item.value.name]
            # A phi can read itself, and then its definition is the first mention.
            skipped = isinstance(item.user, Instr) and item.user.name == item.value.name
            occurrence = (mentions.index(item) if item in mentions else 0) + skipped
            return self.source.value(item.user.line, item.value.name, occurrence) if item.user.line else None
        if not item.line:
            return None
        if isinstance(item, Variable | Function):
            return self.source.word(item.line, item.name)
        return self.source.whole(item.line)

    def __str__(self) -> str:
        return print_shader(self)
