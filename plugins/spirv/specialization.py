"""Specialization constants as instructions of a function."""

from __future__ import annotations

from nirkit import Builder, Instr, SpecValue
from nirkit.core.values.alu_flags import ORIGIN


def build_spec_value(b: Builder, value: SpecValue) -> Instr:
    made: dict[SpecValue, Instr] = {}

    def built(part: SpecValue) -> Instr:
        if part not in made:
            if part.opcode:
                made[part] = b.alu(part.opcode, *map(built, part.operands), flags=[f"{ORIGIN}OpSpecConstantOp"])
            elif part.spec_id is None:
                made[part] = b.const(part.number, bits=part.bits)
            else:
                indices = {"spec_id": part.spec_id, "spec_default": part.number}
                made[part] = b.intrinsic("load_spec_constant", bits=part.bits, components=1, **indices)
        return made[part]

    return built(value)
