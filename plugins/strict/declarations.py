"""Mesa's rules for variables and for the shape of a function."""

from __future__ import annotations

from collections.abc import Iterator

from nirkit import (
    NULL,
    Constant,
    Fault,
    Function,
    Mode,
    Shader,
    Stage,
    Type,
    Variable,
    VariableFlag,
    element_constant,
    is_arrayed_io,
)

_HITS = (Stage.ANY_HIT, Stage.CLOSEST_HIT, Stage.INTERSECTION)
_STAGES_OF_MODE: dict[str, tuple[Stage, ...]] = {
    Mode.SHADER_CALL_DATA: (Stage.RAYGEN, Stage.MISS, Stage.CALLABLE, *_HITS),
    Mode.RAY_HIT_ATTRIB: _HITS,
    Mode.TASK_PAYLOAD: (Stage.TASK, Stage.MESH),
    **dict.fromkeys((Mode.NODE_PAYLOAD, Mode.NODE_PAYLOAD_IN), (Stage.COMPUTE,)),
    **dict.fromkeys((Mode.PIXEL_LOCAL, Mode.PIXEL_LOCAL_IN, Mode.PIXEL_LOCAL_OUT), (Stage.FRAGMENT,)),
    Mode.GENERIC: (),
}


def variable(variable: Variable, shader: Shader, *, is_local: bool = False) -> Iterator[str]:
    type, mode, flags, stage = variable.type, variable.mode, variable.flags, shader.stage
    if is_local != (mode == Mode.FUNCTION_TEMP):
        yield f"a {mode} variable cannot be declared {'inside' if is_local else 'outside'} a function"
    if stage not in _STAGES_OF_MODE.get(mode, (stage,)):
        yield f"a {stage} shader has no {mode} variables"
    if variable.compact:
        array = type.element if is_arrayed_io(variable, stage) else type
        if not (array and array.kind == "array" and array.element and array.element.kind == "scalar"):
            yield f"only an array of scalars can be compact, but this is a {type}"
    if VariableFlag.PER_VIEW in flags and type.kind != "array":
        yield f"a per_view variable is an array, but this is a {type}"
    if VariableFlag.PER_VERTEX in flags and stage != Stage.FRAGMENT:
        yield "only a fragment shader has per_vertex variables"
    if mode == Mode.IMAGE:
        image = type.innermost.image
        if image is None or image.kind != "image":
            yield f"a variable of the mode image holds images, but this is a {type}"
        if VariableFlag.BINDLESS in flags:
            yield "a variable of the mode image cannot be bindless"
    if isinstance(variable.initial, tuple) and not _fits(variable.initial, type):
        yield f"this initializer does not have the shape of a {type}"


def _fits(constant: Constant | str, type: Type) -> bool:
    if constant == NULL or type.kind == "opaque" or (type.kind == "struct" and type.members is None):
        return True
    if type.is_value:  # Mesa prints one component of a vector of 64-bit integers
        return len(constant) == type.components or (len(constant) == 1 and type.bits == 64 and type.base != "float")
    if type.kind == "matrix" and type.element:
        return len(constant) == type.length * type.element.components
    if len(constant) != (type.length if type.element else len(type.members or ())):
        return False
    parts = [type.element] * type.length if type.element else [member.type for member in type.members or ()]
    return all(_fits(element_constant(constant, type, at), part) for at, part in enumerate(parts))


def control_flow(function: Function) -> Iterator[Fault]:
    if function.structured:
        return
    for node in (*function.ifs(), *function.loops()):
        yield Fault("a function that uses goto cannot have an if or a loop", node)
    for block in function.blocks():
        if block.jump is None:
            yield Fault("in a function that uses goto, every block ends in a jump", block)
