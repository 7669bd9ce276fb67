"""Variables and functions, as C++ statements."""

from __future__ import annotations

import re
from collections.abc import Iterator

from nirkit import (
    NULL,
    Constant,
    Function,
    FunctionAttribute,
    Interpolation,
    Mode,
    Type,
    Variable,
    constant_patterns,
    element_constant,
)
from nirkit.plugins.backends.c_builder import spelling
from nirkit.plugins.backends.c_builder.spelling import Untranslatable, bare_name, c_string, identifier, look_up, mark
from nirkit.plugins.backends.c_builder.types import Types

_ATTRIBUTES: dict[str, str] = {
    FunctionAttribute.EXPORTED: "is_exported",
    FunctionAttribute.INLINE: "should_inline",
    FunctionAttribute.NOINLINE: "dont_inline",
    FunctionAttribute.PREAMBLE: "is_preamble",
    FunctionAttribute.ENTRYPOINT: "is_entrypoint",
}


def variable_statements(variable: Variable, name: str, types: Types) -> Iterator[str]:
    given = f"{types.of(variable.type)}, {c_string(bare_name(variable.name)) if bare_name(variable.name) else 'NULL'}"
    if not variable.declared:
        yield mark("the dump does not declare this variable, so its location is unknown")
    if variable.mode == Mode.FUNCTION_TEMP:
        yield f"nir_variable *{name} = nir_local_variable_create(b->impl, {given});"
    else:
        mode = look_up(spelling.MODES, variable.mode)
        yield f"nir_variable *{name} = nir_variable_create(b->shader, {mode}, {given});"
    try:
        for field, value in _variable_data(variable):
            yield f"{name}->data.{field} = {value};"
    except Untranslatable as word:
        yield mark("the rest of this declaration, from", word)
    if variable.initial is not None and not isinstance(variable.initial, Variable) and not variable.type.image:
        try:
            yield f"{name}->constant_initializer = {_constant(variable.initial, variable.type, types)};"
        except Untranslatable:
            yield mark("the dump does not give the types or all the values of this initializer")


def _variable_data(variable: Variable) -> Iterator[tuple[str, object]]:
    # nir_variable_create makes inputs and outputs smooth.
    if variable.interpolation != Interpolation.NONE or variable.mode in (Mode.SHADER_IN, Mode.SHADER_OUT):
        yield "interpolation", identifier(variable.interpolation)
    yield from ((identifier(flag), "true") for flag in variable.flags)
    if variable.compact:
        yield "compact", "true"
    if access := [name for word, name in spelling.ACCESS.items() if word in variable.access]:
        yield "access", " | ".join(access)
    if variable.precision:
        yield "precision", spelling.PRECISIONS[variable.precision]
    if variable.image_format not in ("", "none"):
        yield "image.format", spelling.pixel_format(variable.image_format)
    if variable.type.image and isinstance(variable.initial, tuple):
        yield from _inline_sampler(variable.initial)
    numbers = {
        "location_frac": variable.component,
        "driver_location": variable.driver_location,
        "binding": variable.binding,
        "descriptor_set": variable.descriptor_set,
        "index": variable.attachment or variable.blend_index,
        "stream": variable.stream,
    }
    yield from ((field, number) for field, number in numbers.items() if number)
    if variable.placement:
        yield "location", spelling.location(variable.slot)  # late, since Mesa has no name for some
    if unknown := sorted(variable.access - spelling.ACCESS.keys()):
        raise Untranslatable(unknown[0])


def _inline_sampler(settings: Constant) -> Iterator[tuple[str, object]]:
    """An OpenCL sampler's settings are printed like an initializer."""
    match settings:
        case (str(addressing), bool(normalized), str(filtering)):
            yield "sampler.is_inline_sampler", "true"
            yield "sampler.addressing_mode", identifier(addressing.upper(), "SAMPLER_ADDRESSING_MODE_")
            yield "sampler.normalized_coordinates", spelling.truth(normalized)
            yield "sampler.filter_mode", identifier(filtering.upper(), "SAMPLER_FILTER_MODE_")
        case _:
            raise Untranslatable(str(settings))


def _constant(constant: Constant | str, type: Type, types: Types) -> str:
    if constant == NULL:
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
    """The entry point is the function that the builder already has."""
    settings = list(_function_settings(function, name, is_entry))
    if not is_entry:
        yield f"nir_function *{name} = nir_function_create(b->shader, {c_string(function.name)});"
    elif settings or any(function in other.callees() for other in function.shader.functions):
        yield f"nir_function *{name} = b->impl->function;"
    yield from settings


def _function_settings(function: Function, name: str, is_entry: bool) -> Iterator[str]:
    if is_entry and function.name != "main":
        yield f"{name}->name = {c_string(function.name)};"
    if function.parameters:
        listed = (f"{{{p.components}, {p.bits}, {c_string(p.name)}}}" for p in function.parameters)
        yield f"set_parameters({name}, {{{', '.join(listed)}}});"
    for word in function.attributes:
        if size := re.fullmatch(r"(\d+)x(\d+)x(\d+)", word):
            yield from (f"{name}->workgroup_size[{n}] = {int(extent)};" for n, extent in enumerate(size.groups()))
        elif word not in _ATTRIBUTES:
            yield mark("an attribute of this function", word)
        elif not is_entry or word != FunctionAttribute.ENTRYPOINT:
            yield f"{name}->{_ATTRIBUTES[word]} = true;"
