"""Types, variables, functions and header fields, as C++ statements."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nirkit.core.ir.function import Function
from nirkit.core.ir.initializers import constant_patterns, element_constant
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ir.variable import Constant, Variable
from nirkit.core.numbers import channels_of
from nirkit.plugins.backends.c_builder import spelling
from nirkit.plugins.backends.c_builder.spelling import Untranslatable, c_string, identifier, look_up, mark
from nirkit.plugins.backends.naming import Identifiers

_ODD_FLOATS = {"bf": "BFLOAT16", "e4": "FLOAT_E4M3FN", "e5": "FLOAT_E5M2"}  # by how their names start
_LAYOUT = re.compile(r"x(\d+)a(\d+)B(RM)?")
_MATRIX = re.compile(r"coopmat<(\w+), (SCOPE_\w+), (\d+), (\d+), (\w+)>", re.ASCII)
_TEXTURE = re.compile(
    r"(?P<result>|i|u|i64|u64|v|f16)(?P<kind>sampler|texture|image|)"
    r"(?P<dim>[123]D|2DRect|2DMS|Cube|[Bb]uffer|ExternalOES|[Ss]ubpassInput(?:MS)?)(?P<array>Array)?(?P<shadow>Shadow)?"
)
_RESULTS = {"": "FLOAT", "i": "INT", "u": "UINT", "i64": "INT64", "u64": "UINT64", "v": "VOID", "f16": "FLOAT16"}
_DIMENSIONS = {"2DRECT": "RECT", "2DMS": "MS", "BUFFER": "BUF", "EXTERNALOES": "EXTERNAL"}
_DIMENSIONS |= {"SUBPASSINPUT": "SUBPASS", "SUBPASSINPUTMS": "SUBPASS_MS"}
_SINGLETONS = {"sampler": "bare_sampler", "samplerShadow": "bare_shadow_sampler", "void": "void"}
_SINGLETONS |= {"atomic_uint": "atomic_uint"}
_ATTRIBUTES = {"exported": "is_exported", "inline": "should_inline", "noinline": "dont_inline"}
_INFO_NUMBERS = ("shared_size", "num_textures", "num_ubos", "num_ssbos", "num_images")


def bare_name(name: str) -> str:
    """Without the `#3` that the printer adds to tell names apart."""
    return re.sub(r"#\d+$", "", name)


def _base(type: Type) -> str:
    if odd := _ODD_FLOATS.get(type.name[:2]):
        return f"GLSL_TYPE_{odd}"
    if type.base == "float" and type.bits == 64:
        return "GLSL_TYPE_DOUBLE"
    return f"GLSL_TYPE_{str(type.base).upper()}{'' if type.bits in (1, 32) else type.bits}"


def texture_shape(type: Type) -> tuple[str, bool] | None:
    """The dimension of a sampler, texture or image type, and whether it has layers."""
    found = _TEXTURE.fullmatch(bare_name(type.name))
    dimension = found["dim"].upper() if found else ""
    return (f"GLSL_SAMPLER_DIM_{_DIMENSIONS.get(dimension, dimension)}", bool(found["array"])) if found else None


class Types:
    """Expressions for types. Structs and arrays are named first, by the statements that collect in `lines`."""

    def __init__(self, shader: Shader, identifiers: Identifiers) -> None:
        self.lines: list[str] = []
        self._identifiers = identifiers
        self._named: dict[Type, str] = {}
        self._declared = {type_named(name): dict(members) for name, members in shader.structs.items()}
        self._members = shader.struct_members() | self._declared
        # An array's name does not say which of two structs of one name it holds, but its derefs do.
        self._elements = {
            deref.parent.type: deref.type
            for function in shader.functions
            for deref in function.instructions_of(Deref)
            if deref.parent and deref.parent.type.kind == "array" and deref.kind in ("array", "wildcard")
        }

    def element(self, type: Type) -> Type | None:
        return self._elements.get(type, type.element)

    def members(self, type: Type) -> dict[str, Type]:
        return self._members.get(type, {})

    def is_declared(self, type: Type) -> bool:
        return type in self._declared

    def of(self, type: Type) -> str:
        if type.base:
            return _numeric(type)
        if type.kind == "opaque" and (expression := _opaque(bare_name(type.name))):
            return expression
        if type not in self._named:
            self._named[type] = "glsl_uint_type()"  # what a struct that claims to hold itself gets for that member
            self._named[type] = self._define(type)
        return self._named[type]

    def _define(self, type: Type) -> str:
        element = self.element(type)
        if element:
            value = f"glsl_array_type({self.of(element)}, {type.length}, 0)"
        else:
            members = self.members(type) or {"unknown": type_named("uint")}
            fields = ", ".join(f"{{{self.of(kind)}, {c_string(name)}}}" for name, kind in members.items())
            value = f"struct_type({c_string(bare_name(type.name))}, {{{fields}}})"
            if not self.is_declared(type):
                self.lines.append(mark("the dump shows only the members in use, not their order or offsets"))
        name = self._identifiers.new(type.name.replace("[", " array "), "_t")
        self.lines.append(f"const glsl_type *{name} = {value};")
        return name


def _numeric(type: Type) -> str:
    rows, columns = (
        (type.element.components, type.length) if type.element and not type.is_value else (type.components, 1)
    )
    if layout := _LAYOUT.search(type.name):
        row_major = "true" if layout[3] else "false"
        stride, alignment = int(layout[1]), int(layout[2])
        return f"glsl_simple_explicit_type({_base(type)}, {rows}, {columns}, {stride}, {row_major}, {alignment})"
    if columns > 1:
        return f"glsl_matrix_type({_base(type)}, {rows}, {columns})"
    return f"glsl_vector_type({_base(type)}, {rows})" if rows > 1 else f"glsl_scalar_type({_base(type)})"


def _opaque(name: str) -> str | None:
    if name in _SINGLETONS:
        return f"glsl_{_SINGLETONS[name]}_type()"
    if matrix := _MATRIX.fullmatch(name):
        element, scope, rows, columns, use = matrix.groups()
        return f"cmat_type({_base(type_named(element))}, {scope}, {int(rows)}, {int(columns)}, GLSL_CMAT_USE_{use})"
    found, shape = _TEXTURE.fullmatch(name), texture_shape(type_named(name))
    if not found or not shape:
        return None
    flags = [found["shadow"]] * (found["kind"] == "sampler") + [found["array"]]
    truths = ", ".join("true" if flag else "false" for flag in flags)
    return f"glsl_{found['kind'] or 'image'}_type({shape[0]}, {truths}, GLSL_TYPE_{_RESULTS[found['result']]})"


def variable_statements(variable: Variable, name: str, types: Types) -> Iterator[str]:
    given = f"{types.of(variable.type)}, {c_string(bare_name(variable.name)) if bare_name(variable.name) else 'NULL'}"
    if not variable.declared:
        yield mark("the dump does not declare this variable, so its location is unknown")
    if variable.mode == "function_temp":
        yield f"nir_variable *{name} = nir_local_variable_create(b->impl, {given});"
    else:
        mode = look_up(spelling.MODES, variable.mode)
        yield f"nir_variable *{name} = nir_variable_create(b->shader, {mode}, {given});"
    try:
        for field, value in _variable_data(variable):
            yield f"{name}->data.{field} = {value};"
    except Untranslatable as word:
        yield mark("the rest of this declaration, from", word)
    if variable.initializer is not None and not isinstance(variable.initializer, Variable):
        try:
            yield f"{name}->constant_initializer = {_constant(variable.initializer, variable.type, types)};"
        except Untranslatable:
            yield mark("the dump does not give the types or all the values of this initializer")


def _variable_data(variable: Variable) -> Iterator[tuple[str, object]]:
    # nir_variable_create makes inputs and outputs smooth.
    if variable.interpolation != "INTERP_MODE_NONE" or variable.mode in ("shader_in", "shader_out"):
        yield "interpolation", identifier(variable.interpolation)
    yield from ((identifier(flag), "true") for flag in (*variable.flags, *["compact"] * variable.compact))
    if access := [spelling.ACCESS[word] for word in variable.qualifiers if word in spelling.ACCESS]:
        yield "access", " | ".join(access)
    if variable.precision:
        yield "precision", spelling.PRECISIONS[variable.precision]
    if variable.location is not None:
        place, *numbers = variable.location.split(", ")
        slot, _, letters = place.partition(".")
        if first := (channels_of(letters) or (0,))[0]:
            yield "location_frac", first
        for field, number in zip(("driver_location", "binding"), numbers):
            if number != "0":
                yield field, spelling.location(number)
        yield "location", spelling.location(slot)  # last, since Mesa has no name for some
    for word in variable.qualifiers:
        if word not in (*spelling.ACCESS, *spelling.PRECISIONS, "none"):
            yield "image.format", spelling.pixel_format(word)


def _constant(constant: Constant | str, type: Type, types: Types) -> str:
    if constant == "null":
        return f"null_constant(b, {types.of(type)})"
    if type.is_value and (patterns := constant_patterns(constant, type)):
        return f"vector_constant(b, {type.bits}, {{{', '.join(map(hex, patterns))}}})"
    element = types.element(type)
    parts = [element] * type.length if element else list(types.members(type).values()) * types.is_declared(type)
    flat = element.components if element and type.kind == "matrix" else 1
    if isinstance(constant, str) or type.is_value or len(constant) != len(parts) * flat:
        raise Untranslatable(type.name)
    elements = [_constant(element_constant(constant, type, n), part, types) for n, part in enumerate(parts)]
    return f"aggregate_constant(b, {{{', '.join(elements)}}})"


def function_statements(function: Function, name: str, is_entry: bool) -> Iterator[str]:
    if is_entry:
        yield f"nir_function *{name} = b->impl->function;"
        if function.name != "main":
            yield f"{name}->name = {c_string(function.name)};"
    else:
        yield f"nir_function *{name} = nir_function_create(b->shader, {c_string(function.name)});"
    if function.parameters:
        listed = (f"{{{p.components}, {p.bits}, {c_string(p.name)}}}" for p in function.parameters)
        yield f"set_parameters({name}, {{{', '.join(listed)}}});"
    for word in function.attributes:
        if word in _ATTRIBUTES:
            yield f"{name}->{_ATTRIBUTES[word]} = true;"
        elif word == "entrypoint":
            yield from [f"{name}->is_entrypoint = true;"] * (not is_entry)
        elif size := re.fullmatch(r"(\d+)x(\d+)x(\d+)", word):
            yield from (f"{name}->workgroup_size[{n}] = {int(extent)};" for n, extent in enumerate(size.groups()))
        else:
            yield mark("an attribute of this function", word)


def info_statements(shader: Shader) -> Iterator[str]:
    yield f"b->shader->info.stage = {identifier(shader.stage)};"
    if name := shader.info("name"):
        yield f"b->shader->info.name = {c_string(name)};"
    for axis, extent in enumerate(re.findall(r"\d+", shader.info("workgroup_size") or "")[:3]):
        yield f"b->shader->info.workgroup_size[{axis}] = {int(extent)};"
    for field in _INFO_NUMBERS:
        if (number := shader.info(field) or "").isdecimal():
            yield f"b->shader->info.{field} = {int(number)};"
    done = ("name:", "source_", "workgroup_size:", *(f"{field}:" for field in _INFO_NUMBERS))
    if others := [line for line in shader.header if not line.startswith(done)]:
        yield mark("these fields are not set; nir_shader_gather_info computes most of them")
        yield from (f"//    {c_string(line)}" for line in others)
