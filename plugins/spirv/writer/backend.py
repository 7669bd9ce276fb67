"""The backend: what it asks of a shader, and one entry point for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from nirkit import Diagnostic, Mode, NirError, Shader, Written, file_backend, type_named
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.envelope import Envelope
from nirkit.plugins.spirv.writer import reflection, stand_in
from nirkit.plugins.spirv.writer.assembly import Assembly, NeedsVersion, Op, Unwritable, blaming, word
from nirkit.plugins.spirv.writer.control import BodyWriter
from nirkit.plugins.spirv.writer.emitter import Emitter
from nirkit.plugins.spirv.writer.encoding import encode, instructions_of
from nirkit.plugins.spirv.writer.finishing import finished
from nirkit.plugins.spirv.writer.header import execution_modes
from nirkit.plugins.spirv.writer.requirements import REQUIREMENTS

Version = Literal["input", "oldest", "1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"]

_MODELS = vocabulary.inverted(vocabulary.STAGES)
_ALWAYS_DECLARED = (Mode.SHADER_IN, Mode.SHADER_OUT, Mode.SHADER_CALL_DATA, Mode.RAY_HIT_ATTRIB)


@file_backend("spirv", suffix=".spv", requires=REQUIREMENTS)
def emit_spirv(shaders: Sequence[Shader], *, version: Version = "input", drop: str = "") -> Written:
    """A SPIR-V module for Vulkan, with an entry point for each shader of the file.

    The `version` is that of the module which was read, or for a dump the oldest that can say all that the shaders do.
    `drop` names what may be left out, joined by `+`, of the things that nirkit reads and cannot keep.
    """
    envelope = stand_in.common_envelope(shaders, drop.split("+"))
    instructions: list[Op] = []
    if envelope.version and "Int64" not in envelope.capabilities and stand_in.has_addresses(envelope):
        with suppress(NirError):  # a pass has brought in true integers of 64 bits, or the fault shows again
            instructions, chosen = _in_some_version(shaders, version, envelope, avoids_int64=True)
    if not instructions:
        instructions, chosen = _in_some_version(shaders, version, envelope, avoids_int64=False)
    warnings: list[Diagnostic] = []
    if news := stand_in.new_needs(envelope, instructions, chosen if version == "input" else ""):
        message = f"the module now needs {', '.join(news)}, which its input did not"
        warnings.append(shaders[0].source.diagnostic(message, None, "warning"))
    try:
        return Written(encode(instructions, chosen), warnings)
    except Unwritable as cause:
        raise cause.error(shaders[0]) from None


def _in_some_version(
    shaders: Sequence[Shader], version: Version, envelope: Envelope, *, avoids_int64: bool
) -> tuple[list[Op], str]:
    attempt = {"input": envelope.version or "1.0", "oldest": "1.0"}.get(version, version)
    is_vulkan = any(shader.fields.get("vulkan_memory_model") for shader in shaders)
    while True:
        try:
            assembly = Assembly(attempt, envelope, has_vulkan_memory_model=is_vulkan, avoids_int64=avoids_int64)
            return _module(assembly, shaders), attempt
        except NeedsVersion as need:
            if version not in ("input", "oldest"):
                raise Unwritable(f"{need} needs version {need.version}, not {version}").error(shaders[0]) from None
            attempt = need.version


def _module(assembly: Assembly, shaders: Sequence[Shader]) -> list[Op]:
    shader = shaders[0]
    try:
        for shader in shaders:
            stand_in.check_bindings(shader, shaders)
            _entry_point(assembly, shader, is_alone=len(shaders) == 1)
        return instructions_of(assembly)
    except Unwritable as cause:
        raise cause.error(shader) from None


def _entry_point(assembly: Assembly, shader: Shader, *, is_alone: bool) -> None:
    main = shader.entrypoint
    if main is None or main.parameters:
        raise Unwritable("it has no entry point without parameters")
    if shader.stage not in _MODELS:
        raise Unwritable(f"Vulkan has no stage {shader.stage}")
    model, name = word("ExecutionModel", _MODELS[shader.stage]), str(shader.fields.get("entry_point", main.name))
    if any((other.operands[0], other.operands[2]) == (model, name) for other in assembly.entry_points):
        raise Unwritable(f"an earlier one of this stage is also called '{name}'; --shader picks one")

    e = Emitter(assembly, main)
    _declare_interface(e)
    BodyWriter(e).write()
    void = e.types.plain("OpTypeVoid")
    function = Op("OpFunction", void, [word("FunctionControl"), e.types.plain("OpTypeFunction", void)], label=main.name)
    label, *code = finished(e)
    assembly.code += [function, label, *e.variables.locals, *code, Op("OpFunctionEnd")]
    reflection.add_reflection(e, function)

    assembly.entry_points.append(Op("OpEntryPoint", None, [model, function, name, *_interface(e)]))
    for mode, operands in dict.fromkeys([*execution_modes(e, is_alone=is_alone), *e.execution_modes]):
        instruction = "OpExecutionModeId" if operands and isinstance(operands[0], Op) else "OpExecutionMode"
        assembly.execution_modes.append(Op(instruction, None, [function, word("ExecutionMode", mode), *operands]))


def _interface(e: Emitter) -> Iterator[Op]:
    for variable, op in e.variables.declared.items():
        storage = e.variables.storage_of(variable)
        if storage in ("Input", "Output") or (e.assembly.version >= "1.4" and storage != "Function"):
            yield op


def _declare_interface(e: Emitter) -> None:
    """Interface variables stay, used or not, but for a dump's unused buffers, whose set is not known."""
    for id, constant in e.shader.spec_constants.items():
        e.types.spec_constant(id, type_named(constant.type).bits, constant.default).is_pure = False
    for variable in e.shader.variables:
        is_laid_out = variable.mode == Mode.PUSH_CONST and variable.type.members is not None
        is_per_sample = variable.slot is not None and variable.slot.name in ("SAMPLE_ID", "SAMPLE_POS")
        if variable.mode in _ALWAYS_DECLARED or variable.descriptor_set is not None or is_laid_out or is_per_sample:
            with blaming(variable):
                e.variables.of(variable)
