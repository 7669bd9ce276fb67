"""Turn the initializers of variables into stores."""

from __future__ import annotations

from nirkit.core.diagnostics import NirError
from nirkit.core.ir.builder import Builder
from nirkit.core.ir.cursor import Cursor
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import CONTROL_FLOW
from nirkit.core.ir.initializers import constant_patterns, element_constant
from nirkit.core.ir.instructions import Deref
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.types import Type
from nirkit.core.ir.variable import Constant, Variable
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.pipeline.declare import shader_pass


@shader_pass("lower-initializers", preserves=CONTROL_FLOW)
def lower_initializers(shader: Shader, *, locals_only: bool = False) -> None:
    """Store each initializer at the start of its function; for a global temporary or an output, of the entry point.

        decl_var float x = { 1.000000 }    =>    decl_var float x
                                                 @store_deref (&x, 1.0)

    A dump does not say which number belongs to which member of a struct. So a local that holds one is copied from
    a new global that takes over its initializer, and a global that holds one is left as it is.
    """
    entry = shader.entrypoint
    if entry and not locals_only:
        build = Builder(at=Cursor.start_of(entry.body))
        for variable in shader.variables:
            if variable.mode in ("shader_temp", "shader_out") and _store_initializer(build, variable):
                variable.initializer = None
    for function in shader.defined_functions():
        lower_local_initializers(function)


def lower_local_initializers(func: Function) -> None:
    build = Builder(at=Cursor.start_of(func.body))
    for variable in func.locals:
        if variable.initializer is not None and not _store_initializer(build, variable):
            template = Variable(f"{variable.name}_init", variable.type, "shader_temp", initializer=variable.initializer)
            build.copy(variable, func.shader.add_variable(template))
        variable.initializer = None


def _store_initializer(build: Builder, variable: Variable) -> bool:
    """False, with nothing built, if there is no initializer or it cannot be taken apart."""
    initializer, type = variable.initializer, variable.type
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
    return 1 if type.is_value or not type.element else type.length * _value_count(type.element)


def _can_take_apart(constant: Constant | str, type: Type) -> bool:
    if type.is_value:
        return constant_patterns(constant, type) is not None
    element = type.element
    if element is None or not type.length:
        return False
    if constant == "null":
        return _can_take_apart(constant, element)
    size = type.length * element.components if type.kind == "matrix" else type.length
    parts = (element_constant(constant, type, index) for index in range(type.length))
    return isinstance(constant, tuple) and len(constant) == size and all(_can_take_apart(p, element) for p in parts)


def _store(build: Builder, target: Deref, constant: Constant | str) -> None:
    type = target.type
    if type.is_value:
        build.store(target, build.const(*constant_patterns(constant, type) or (), bits=type.bits))
        return
    for index in range(type.length):
        _store(build, build.deref_array(target, index), element_constant(constant, type, index))
