"""What decorations say about a variable or a member: its slot, its interpolation and its access."""

from __future__ import annotations

from nirkit import Interpolation, Location, Mode, Precision, Slot, Stage, VariableFlag
from nirkit.plugins.spirv import vocabulary
from nirkit.plugins.spirv.reader.binary import Refusal, named, split_string
from nirkit.plugins.spirv.reader.module import Decorations, Module
from nirkit.plugins.spirv.reader.values import SpirvType

_COMPACT = ("ClipDistance", "CullDistance", "TessLevelOuter", "TessLevelInner")


def access_of(decorations: Decorations) -> frozenset[str]:
    return frozenset(access for name, access in vocabulary.ACCESS.items() if name in decorations)


def precision_of(decorations: Decorations) -> Precision | None:
    return Precision.MEDIUM if "RelaxedPrecision" in decorations else None


def handed_on(module: Module, decorations: Decorations) -> tuple[tuple[str, str], ...]:
    """A counter buffer goes by its set and binding."""
    found = []
    for name, operands in decorations.items():
        if name == "CounterBuffer":
            counter = module.decorations_of(operands[0])
            found.append((name, ".".join(str(counter.get(key, [0])[0]) for key in ("DescriptorSet", "Binding"))))
        elif name in vocabulary.HANDED_ON:
            found.append((name, split_string(operands)[0] if operands else ""))
    return tuple(found)


def flags_of(decorations: Decorations) -> tuple[VariableFlag, ...]:
    return tuple(VariableFlag(flag) for name, flag in vocabulary.VARIABLE_FLAGS.items() if name in decorations)


def interpolation_of(decorations: Decorations) -> Interpolation:
    given = (mode for name, mode in vocabulary.INTERPOLATION.items() if name in decorations)
    return Interpolation(next(given, Interpolation.NONE))


def built_in(decorations: Decorations) -> str:
    return named("BuiltIn", decorations["BuiltIn"][0]) if "BuiltIn" in decorations else ""


def is_compact(decorations: Decorations) -> bool:
    return built_in(decorations) in _COMPACT


def system_value(decorations: Decorations) -> Location | None:
    name = vocabulary.SYSTEM_VALUES.get(built_in(decorations))
    return Location(Slot.named(f"SYSTEM_VALUE_{name}")) if name else None


def place(decorations: Decorations, type: SpirvType, stage: str = "", mode: str = "") -> Location | None:
    """The slot of an input or output, unless its decorations give none."""
    is_result = (stage, mode) == (Stage.FRAGMENT, Mode.SHADER_OUT)
    if name := built_in(decorations):
        prefix, slots = (
            ("FRAG_RESULT", vocabulary.FRAGMENT_RESULTS) if is_result else ("VARYING_SLOT", vocabulary.VARYINGS)
        )
        if name not in slots:
            raise Refusal(f"the built-in {name} is not supported here")
        slot = Slot.named(f"{prefix}_{slots[name]}")
    elif "Location" in decorations:
        first = "VARYING_SLOT_PATCH0" if "Patch" in decorations else "VARYING_SLOT_VAR0"
        first = "VERT_ATTRIB_GENERIC0" if (stage, mode) == (Stage.VERTEX, Mode.SHADER_IN) else first
        slot = Slot.named("FRAG_RESULT_DATA0" if is_result else first) + decorations["Location"][0]
    else:
        return None
    component, inner = decorations.get("Component", [0])[0], type.innermost
    if component > 3:
        raise Refusal(f"a slot has no component {component}")
    count = inner.length * inner.part().length if inner.kind == "matrix" else inner.components
    return Location(slot, component, count % 16, 0, 0)


def member_place(decorations: Decorations, type: SpirvType) -> tuple[Location | None, bool]:
    """Its slot, and whether it is compact."""
    location = place(decorations, type)
    return location and Location(location.slot, location.component, location.components), is_compact(decorations)
