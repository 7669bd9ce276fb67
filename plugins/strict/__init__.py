"""The rules of Mesa 26.2's validator that nirkit's own does not enforce, for `--strict`.

nirkit reads every release and text written by hand, so by itself it asks only for what its passes need.
"""

from __future__ import annotations

from collections.abc import Iterator

from nirkit import Alu, Call, Deref, Fault, Function, Instr, IntrinsicCall, Jump, Shader, Tex
from nirkit.plugins.strict import declarations, instructions, intrinsics

_WIDTHS = (0, 1, 2, 3, 4, 5, 8, 16)


class MesaRules:
    """A check. Each rule is a function that yields what is wrong, in words."""

    is_strict = True

    def __call__(self, shader: Shader) -> Iterator[Fault]:
        for variable in shader.variables:
            yield from (Fault(message, variable) for message in declarations.variable(variable, shader))
        for function in shader.defined_functions():
            yield from _function(function)


def _function(function: Function) -> Iterator[Fault]:
    for variable in function.locals:
        yield from (
            Fault(message, variable) for message in declarations.variable(variable, function.shader, is_local=True)
        )
    yield from declarations.control_flow(function)
    for instr in function.body.instructions():
        for message in _instruction(instr):
            yield Fault(message, instr)


def _instruction(instr: Instr) -> Iterator[str]:
    if instr.components not in _WIDTHS:
        yield f"a value has 1 to 5, 8 or 16 components, but this has {instr.components}"
    match instr:
        case Alu() if instr.op.known:
            yield from instructions.alu(instr)
        case Deref():
            yield from instructions.deref(instr)
        case Tex() if instr.op.known:
            yield from instructions.texture(instr)
        case IntrinsicCall() if instr.op.known:
            yield from intrinsics.check(instr)
        case Jump():
            yield from instructions.jump(instr)
        case Call() if instr.indirect and instr.callee and instr.callee.has_body:
            yield f"an indirect call names only a signature, but {instr.callee.name} has a body"
