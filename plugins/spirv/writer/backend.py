"""The backend: what it asks of a shader, and one entry point for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from nirkit import Mode, Shader, file_backend
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.writer.assembly import Assembly, NeedsVersion, Op, Unwritable, blaming, word
from nirkit.plugins.spirv.writer.control import BodyWriter
from nirkit.plugins.spirv.writer.emitter import Emitter
from nirkit.plugins.spirv.writer.encoding import encode
from nirkit.plugins.spirv.writer.header import execution_modes
from nirkit.plugins.spirv.writer.requirements import REQUIREMENTS

Version = Literal["oldest", "1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"]

_MODELS = vocabulary.inverted(vocabulary.STAGES)
_ALWAYS_DECLARED = (Mode.SHADER_IN, Mode.SHADER_OUT, Mode.SHADER_CALL_DATA, Mode.RAY_HIT_ATTRIB)


@file_backend("spirv", suffix=".spv", requires=REQUIREMENTS)
def emit_spirv(shaders: Sequence[Shader], *, version: Version = "oldest") -> bytes:
    """A SPIR-V module for Vulkan, with an entry point for each shader of the file.

    Unless a `version` is given, it is the oldest that can say all that the shaders do.
    """
    attempt = "1.0" if version == "oldest" else str(version)
    while True:
        try:
            return _module(shaders, attempt)
        except NeedsVersion as need:
            if version != "oldest":
                raise Unwritable(f"{need} needs version {need.version}, not {version}").error(shaders[0]) from None
            attempt = need.version


def _module(shaders: Sequence[Shader], version: str) -> bytes:
    assembly = Assembly(version, any(shader.fields.get("vulkan_memory_model") for shader in shaders))
    shader = shaders[0]
    try:
        for shader in shaders:
            _entry_point(assembly, shader)
        return encode(assembly)
    except Unwritable as cause:
        raise cause.error(shader) from None


def _entry_point(assembly: Assembly, shader: Shader) -> None:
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
    label, *code = e.code
    assembly.code += [function, label, *e.variables.locals, *code, Op("OpFunctionEnd")]

    assembly.entry_points.append(Op("OpEntryPoint", None, [model, function, name, *_interface(e)]))
    for mode, operands in dict.fromkeys([*execution_modes(main), *e.execution_modes]):
        assembly.execution_modes.append(Op("OpExecutionMode", None, [function, word("ExecutionMode", mode), *operands]))


def _interface(e: Emitter) -> Iterator[Op]:
    for variable, op in e.variables.declared.items():
        storage = e.variables.storage_of(variable)
        if storage in ("Input", "Output") or (e.assembly.version >= "1.4" and storage != "Function"):
            yield op


def _declare_interface(e: Emitter) -> None:
    """What the other stages and the application see stays, used or not. A dump does not give an unused buffer's set."""
    for variable in e.shader.variables:
        is_laid_out = variable.mode == Mode.PUSH_CONST and variable.type.members is not None
        is_per_sample = variable.slot is not None and variable.slot.name in ("SAMPLE_ID", "SAMPLE_POS")
        if variable.mode in _ALWAYS_DECLARED or variable.descriptor_set is not None or is_laid_out or is_per_sample:
            with blaming(variable):
                e.variables.of(variable)
