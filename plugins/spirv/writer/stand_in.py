"""Whether the module that goes out can stand in for the one that came in."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from nirkit import Shader, Variable
from nirkit.plugins.spirv import grammar
from nirkit.plugins.spirv.envelope import Envelope, envelope_of
from nirkit.plugins.spirv.writer.assembly import Op, Unwritable, Words, blaming

_VERSIONS = ("", "1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6")


def common_envelope(shaders: Sequence[Shader], dropped: Collection[str]) -> Envelope:
    """Raises `NirError` for a header that is faulty, or that tells of something which cannot be kept."""
    envelopes = [envelope_of(shader) for shader in shaders]
    for shader, envelope in zip(shaders, envelopes):
        if lost := [name for name in envelope.unkept if name not in dropped]:
            option = f"--emit='spirv{{drop={'+'.join(lost)}}}'"
            raise Unwritable(f"nirkit cannot keep {', '.join(lost)}; {option} leaves that out").error(shader)
        if field := _faulty_field(envelope):
            raise Unwritable(f"the header's spirv_{field} is nothing that SPIR-V has").error(shader)
    return envelopes[0]._replace(
        version=max(envelope.version for envelope in envelopes),
        capabilities=tuple(dict.fromkeys(name for envelope in envelopes for name in envelope.capabilities)),
        extensions=tuple(dict.fromkeys(name for envelope in envelopes for name in envelope.extensions)),
    )


def _faulty_field(envelope: Envelope) -> str:
    def are_known(kind: str, names: Iterable[str]) -> bool:
        return set(names) <= set(grammar.names(kind).values())

    model, source = envelope.memory_model or ("Logical", "GLSL450"), envelope.source or ("GLSL", "450")
    fields = {
        "version": envelope.version in _VERSIONS,
        "capabilities": are_known("Capability", envelope.capabilities),
        "memory_model": len(model) == 2
        and are_known("AddressingModel", model[:1])
        and are_known("MemoryModel", model[1:]),
        "source": len(source) == 2 and are_known("SourceLanguage", source[:1]) and source[1].isdecimal(),
    }
    return next((name for name, is_sound in fields.items() if not is_sound), "")


def has_addresses(envelope: Envelope) -> bool:
    return not {"PhysicalStorageBufferAddresses", "RayTracingKHR", "RayQueryKHR"}.isdisjoint(envelope.capabilities)


def new_needs(envelope: Envelope, instructions: Iterable[Op], version: str) -> list[str]:
    """The features needed beyond the input's. `version` is empty if the user chose it; then extensions are left out."""
    if not envelope.version:
        return []
    news = [f"SPIR-V {version}"] if version > envelope.version else []
    for op in instructions:
        first = op.operands[0] if op.operands else None
        if op.name == "OpCapability" and isinstance(first, Words) and first.names[0] not in envelope.capabilities:
            news.append(f"the capability {first.names[0]}")
        elif op.name == "OpExtension" and version and first not in envelope.extensions:
            news.append(f"the extension {first}")
    return news


def check_bindings(shader: Shader, module: Sequence[Shader]) -> None:
    """The variables that were read may share a binding. One that a pass has added needs its own."""
    for added in shader.variables:
        if added.line or added.descriptor_set is None:
            continue
        others = (variable for each in module for variable in each.variables if variable.line)
        if taken := next((other for other in others if _place(other) == _place(added)), None):
            with blaming(added):
                raise Unwritable("set {}, binding {} is taken by '{}'".format(*_place(added), taken.name or taken.type))


def _place(variable: Variable) -> tuple[int | None, int | None]:
    return variable.descriptor_set, variable.binding
