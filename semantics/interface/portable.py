"""Seeing through a plugin's intrinsics, by the portable form that their declarations give."""

from __future__ import annotations

from nirkit.core.diagnostics import NirError, describe_raise
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader

_ROUNDS = 8  # one portable form may use an intrinsic that has another


def _with_a_form(shader: Shader) -> list[IntrinsicCall]:
    instructions = (instr for function in shader.functions for instr in function.body.instructions())
    return [instr for instr in instructions if isinstance(instr, IntrinsicCall) and instr.op.portable]


def in_portable_form(shader: Shader) -> Shader:
    """The shader itself if it has nothing to replace, else a copy."""
    if not _with_a_form(shader):
        return shader
    copy = clone_shader(shader)
    for _ in range(_ROUNDS):
        for instr in _with_a_form(copy):
            assert instr.op.portable
            try:
                instr.replace_with(instr.op.portable(instr))
            except Exception as exception:
                failure = describe_raise(exception, instr.op.portable)
                message = f"the portable form of the intrinsic '{instr.opcode}' {failure}"
                raise NirError(shader.source.diagnostic(message, shader.span(instr), code="plugin")) from exception
    return copy
