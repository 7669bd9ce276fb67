"""Functions and calls. A composite is passed part by part, and a result comes back through a pointer."""

from __future__ import annotations

from collections.abc import Iterator

from nirkit import Function, Input, Mode, Parameter
from nirkit.plugins.spirv.reader import memory
from nirkit.plugins.spirv.reader.binary import Refusal, named_bits
from nirkit.plugins.spirv.reader.module import FunctionCode
from nirkit.plugins.spirv.reader.placement import access_of
from nirkit.plugins.spirv.reader.translator import Handler, Translator
from nirkit.plugins.spirv.reader.values import (
    Filler,
    Pointer,
    SpirvType,
    Value,
    can_point_at,
    is_like,
    refuse_open_length,
)

_ATTRIBUTES = {"Inline": "inline", "DontInline": "noinline"}


def _leaves(t: Translator, type: SpirvType) -> Iterator[SpirvType]:
    if type.is_composite:
        refuse_open_length(type)
        t.context.spend(type.length, type.leaves)
        for position in range(type.length):
            yield from _leaves(t, type.part(position))
    else:
        yield type


def _size(type: SpirvType) -> tuple[int, int]:
    if type.kind == "pointer" and type.part().kind == "acceleration structure" and type.storage == "UniformConstant":
        return 64, 1  # the descriptor itself is passed
    if not type.components and type.kind != "cooperative matrix":
        raise Refusal(f"{type} cannot be a parameter")
    return type.bits or 32, type.components or 1


def function_for(t: Translator, id: int) -> Function:
    """Only functions that are called get declared, and later built."""
    context = t.context
    if id not in context.functions:
        code = context.module.functions.get(id)
        if code is None or not code.blocks:
            raise Refusal(f"the function %{id} is not defined in this module")
        parameters = [] if t.type(code.head.type).kind == "void" else [Parameter(name="return")]
        for parameter in code.parameters:
            name = context.name_of(parameter.result)
            name = name if name.isidentifier() and name != "return" else ""
            parameters += [Parameter(*_size(leaf), name) for leaf in _leaves(t, t.type(parameter.type))]
        controls = named_bits("FunctionControl", code.head.operands[0])
        attributes = [_ATTRIBUTES[name] for name in controls if name in _ATTRIBUTES]
        name = context.name_of(id).lstrip("(")
        if not name or any(name == other.name for other in context.shader.functions):
            name = f"{name or 'function'}#{id}"
        context.functions[id] = context.shader.add_function(name, parameters, attributes)
        context.functions[id].line = code.head.offset
        context.unbuilt.append(id)
    return context.functions[id]


def _parameter(t: Translator, position: int) -> Input:
    bits, components, _ = t.b.function.parameters[position]
    return t.b.intrinsic("load_param", param_idx=position, bits=bits, components=components)


def take_parameters(t: Translator, code: FunctionCode) -> None:
    positions = iter(range(bool(t.result_type), len(t.b.function.parameters)))

    def taken(type: SpirvType) -> Value:
        if type.is_composite:
            return [taken(type.part(position)) for position in range(type.length)]
        return memory.unpack(t, t.b.value(_parameter(t, next(positions))), type)

    for parameter in code.parameters:
        t.start(parameter)
        value = taken(t.type(parameter.type))
        if isinstance(value, Pointer):
            value = value.with_access(access_of(t.decorations))
        t.define(parameter, value)


def _arguments(t: Translator, value: Value, type: SpirvType) -> Iterator[Input]:
    if type.is_composite:
        t.context.spend(type.length, type.leaves)
        for position, part in enumerate(t.parts(value, type)):
            yield from _arguments(t, part, type.part(position))
    elif isinstance(value, Pointer) and type.kind == "pointer" and not can_point_at(type, value.type):
        raise Refusal(f"an argument points at {value.type}, and not at {type.part()}")
    else:
        yield memory.matrix_at(t, value, type) if type.kind == "cooperative matrix" else memory.pack(t, value, type)


def _call(t: Translator, type: SpirvType, id: int, *ids: int) -> Value:
    callee, code = function_for(t, id), t.context.module.functions[id]
    if len(ids) != len(code.parameters) or not is_like(type, t.type(code.head.type)):
        raise Refusal(f"the arguments or the result do not fit the function {callee.name}")
    result = None if type.kind == "void" else t.temporary("return_tmp", type)
    arguments: list[Input] = [memory.deref_of(t, result)] if result else []
    for argument, parameter in zip(ids, code.parameters):
        expected = t.type(parameter.type)
        arguments += _arguments(t, t.value(argument, expected), expected)
    t.b.call(callee, *arguments)
    return memory.load(t, result) if result else Filler.UNDEFINED


def _return(t: Translator, *value: int) -> None:
    if bool(value) != bool(t.result_type) and t.instruction.name != "OpUnreachable":
        raise Refusal("this does not fit the function's result type")
    if value and t.result_type:
        result = Pointer("address", t.result_type, Mode.FUNCTION_TEMP, index=t.b.value(_parameter(t, 0)))
        memory.store(t, result, t.value(value[0], t.result_type))
    t.b.jump("return")


HANDLERS: dict[str, Handler] = {
    "OpFunctionCall": _call,
    "OpReturn": _return,
    "OpReturnValue": _return,
    "OpUnreachable": _return,
}
