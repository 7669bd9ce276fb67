"""Turn the initializers of variables into stores."""

from __future__ import annotations

import nirkit  # whose names load when they are used: most runs of this pass build nothing
from nirkit import (
    CONTROL_FLOW,
    NULL,
    Constant,
    Cursor,
    Deref,
    Function,
    Mode,
    NirError,
    Shader,
    Type,
    Variable,
    constant_patterns,
    current_limits,
    element_constant,
    over_limit,
    shader_pass,
)


@shader_pass("lower-initializers", preserves=CONTROL_FLOW)
def lower_initializers(shader: Shader, *, locals_only: bool = False) -> None:
    """Store each initializer at the start of its function; for a global temporary or an output, of the entry point.

        decl_var float x = { 1.000000 }    =>    decl_var float x
                                                 @store_deref (&x, 1.0)

    A dump does not say which number belongs to which member of a struct. Where the members are not known, a local
    is copied from a new global that takes over its initializer, and a global is left as it is.
    """
    entry = shader.entrypoint
    if entry and not locals_only:
        build = nirkit.Builder(at=Cursor.start_of(entry.body))
        for variable in shader.variables:
            if variable.mode in (Mode.SHADER_TEMP, Mode.SHADER_OUT) and _store_initializer(build, variable):
                variable.initial = None
    for function in shader.defined_functions():
        lower_local_initializers(function)


def lower_local_initializers(func: Function) -> None:
    build = nirkit.Builder(at=Cursor.start_of(func.body))
    for variable in func.locals:
        if variable.initial is not None and not _store_initializer(build, variable):
            template = Variable(f"{variable.name}_init", variable.type, Mode.SHADER_TEMP, initializer=variable.initial)
            build.copy(variable, func.shader.add_variable(template))
        variable.initial = None


def _store_initializer(build: nirkit.Builder, variable: Variable) -> bool:
    """False, with nothing built, if there is no initializer or it cannot be taken apart."""
    initializer, type = variable.initial, variable.type
    build.line = variable.line
    if isinstance(initializer, Variable):
        if type.is_value:
            build.store(variable, build.deref_var(initializer, bits=type.bits, components=type.components))
        return type.is_value
    if initializer is None or not _can_take_apart(initializer, type):
        return False
    if _value_count(type) > current_limits().instructions:
        message = over_limit(f"initializing '{variable.name}' would take more than {{}} instructions", "instructions")
        shader = build.function.shader
        raise NirError(shader.source.diagnostic(message, shader.span(variable), code="limit"))
    _store(build, build.deref_var(variable), initializer)
    return True


def _value_count(type: Type) -> int:
    if type.members:
        return sum(_value_count(member.type) for member in type.members)
    return 1 if type.is_value or not type.element else type.length * _value_count(type.element)


def _can_take_apart(constant: Constant | str, type: Type) -> bool:
    if type.is_value:
        return constant_patterns(constant, type) is not None
    if type.members is not None:
        members = enumerate(type.members)
        return all(_can_take_apart(element_constant(constant, type, at), member.type) for at, member in members)
    element = type.element
    if element is None or not type.length:
        return False
    if constant == NULL:
        return _can_take_apart(constant, element)
    size = type.length * element.components if type.kind == "matrix" else type.length
    parts = (element_constant(constant, type, index) for index in range(type.length))
    return isinstance(constant, tuple) and len(constant) == size and all(_can_take_apart(p, element) for p in parts)


def _store(build: nirkit.Builder, target: Deref, constant: Constant | str) -> None:
    type = target.type
    if type.is_value:
        build.store(target, build.const(*constant_patterns(constant, type) or (), bits=type.bits))
        return
    for index, member in enumerate(type.members or ()):
        _store(build, build.deref_struct(target, member.name), element_constant(constant, type, index))
    for index in range(type.length):
        _store(build, build.deref_array(target, index), element_constant(constant, type, index))
