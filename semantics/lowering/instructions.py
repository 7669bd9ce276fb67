"""Finding each instruction's meaning, and seeing to it that nothing it says goes unnoticed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import product
from typing import Any

from nirkit.core.diagnostics import NirError, describe_raise
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Alu, Call
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.tex import Tex
from nirkit.core.ops.alu import INFINITY, NAN, SPECIALS, AluOp
from nirkit.core.ops.evaluate import vector_function
from nirkit.core.ops.operations import Operations
from nirkit.core.values.alu_flags import ORIGIN, WRAP_FLAGS, AluFlag
from nirkit.semantics.kernel.ops import Op, Vector, operation_of
from nirkit.semantics.lowering import (
    buffers,
    control,
    images,
    specialization,
    subgroups,
    system_values,
    textures,
    variables,
    varyings,
)
from nirkit.semantics.lowering.builder import KernelBuilder
from nirkit.semantics.lowering.classes import ALU_FLAGS, INDICES
from nirkit.semantics.lowering.interface import Interface, identity
from nirkit.semantics.lowering.meaning import TEXTURE, Driver, Meaning, NoMeaning, by_name, meanings_in
from nirkit.semantics.lowering.pointers import Escapes, Pointer
from nirkit.semantics.lowering.unknown import opaque, supplied
from nirkit.semantics.refinement import wraps

_MODULES = (buffers, control, images, specialization, subgroups, system_values, textures, variables, varyings)
PORTABLE = by_name(each for module in _MODULES for each in meanings_in(vars(module)))
_OF_EVERY_ACCESS = frozenset({"access", "align_mul", "align_offset", "write_mask"})  # the builder's accesses take these


@cache
def drivers_of(operations: Operations) -> dict[str, Driver]:
    """One without signs stands for any driver. It comes last, and the others have its conventions too."""
    drivers = [each for each in operations.meanings() if isinstance(each, Driver)]
    general = [each for each in drivers if not each.signs]
    common = tuple(convention for each in general for convention in each.conventions)
    known = [replace(each, conventions=(*common, *each.conventions)) for each in drivers if each.signs]
    return {each.name: each for each in (*known, *general)}


def driver_of(shader: Shader, titles: str) -> Driver | None:
    """The one that has its signs among these titles."""
    return next((each for each in drivers_of(shader.operations).values() if re.search(each.signs, titles)), None)


@cache
def _provided(operations: Operations) -> dict[str, Meaning]:
    return by_name(each for each in operations.meanings() if isinstance(each, Meaning))


def meanings_for(shader: Shader, interface: Interface) -> list[Mapping[str, Meaning]]:
    """Those of the step's conventions, of the driver, of plugins and of nirkit, in the order in which they count."""
    driver = drivers_of(shader.operations).get(interface.driver) if interface.driver else None
    own: list[Mapping[str, Meaning]] = []
    if driver:
        sides = interface.conventions.get(identity(shader), ()) if interface.conventions else ()
        for convention in driver.conventions:
            if f"before {convention.name}" in sides:
                own.append(by_name(convention.before))
            if f"after {convention.name}" in sides:
                own.append(by_name(convention.after))
        own.append(by_name(driver.meanings))
    return [*own, _provided(shader.operations), PORTABLE]


def _implied_by_exact(shader: Shader) -> tuple[frozenset[str], frozenset[str]]:
    """What `exact` preserves in the dump's own release: in a product, which 0 may absorb, and in any other."""
    fields = shader.fields
    if "source_blake3" not in fields and ("source_sha1" in fields or "uniforms" in fields):  # up to Mesa 24.1
        return SPECIALS, SPECIALS
    if "source_blake3" in fields and "subgroup_size" not in fields:  # Mesa 26
        return frozenset(), frozenset()
    return frozenset(), NAN | INFINITY


def lower_alu(k: KernelBuilder, instr: Alu, sources: list[Vector]) -> Vector:
    op, flags = instr.op, instr.flags
    if op.is_move:
        return sources[0] if len(sources) == 1 else tuple([source[0] for source in sources])
    bits = instr.operation_bits
    if op.convergent or not (op.known and vector_function(op, bits, instr.components, k.controls)):
        result: Vector = lower_operation(k, instr, sources)
        return result
    if AluFlag.EXACT in flags:
        flags |= k.once(_implied_by_exact)[not op.name.startswith(("fmul", "ffma", "fmad", "fdot", "flrp"))]
    values = _computed(k, op, bits, sources, instr.components, flags)
    if not flags:
        return values
    if len(sources) == 2:
        for flag, (value, *operands) in product(sorted(flags & WRAP_FLAGS), zip(values, *sources)):
            fits = k.inot(k.alu(wraps(op, flag), *operands))
            k.assume(fits, f"'{op.name}' wraps, though it is marked {flag}", [value])
    if AluFlag.RELAXED_PRECISION in flags:
        values = tuple([k.either(value, k.tagged(value, "in 16 bits")) for value in values])
    if unknown := sorted(flag for flag in flags if flag not in ALU_FLAGS and not flag.startswith(ORIGIN)):
        values = tuple([k.tagged(value, tuple(unknown)) for value in values])
    return values


def _computed(
    k: KernelBuilder, op: AluOp, bits: int, sources: list[Vector], count: int, flags: frozenset[str]
) -> Vector:
    operation, size = operation_of(op, bits, k.controls, flags), op.output.bits or bits
    if op.reduction and op.output.base == "bool":
        test, join = (k.shader.operations.alu[name] for name in op.reduction)
        tests = _computed(k, test, bits, sources, len(sources[0]), flags)
        return (k.resize(reduce(lambda a, b: k.alu(join, a, b), tests), size, "bool"),)
    if op.output.components:
        arguments = tuple([part for source in sources for part in source])
        return tuple([k.emit("alu", size, arguments, operation._replace(channel=at)) for at in range(count)])
    if op.per_component:
        return tuple([k.emit("alu", size, lane, operation) for lane in zip(*sources)])
    parts = list(zip(op.inputs, sources))
    lanes = (
        [part for kind, source in parts for part in (source if kind.components else [source[at]])]
        for at in range(count)
    )
    return tuple([k.emit("alu", size, tuple(lane), operation) for lane in lanes])


def lower_operation(k: KernelBuilder, instr: IntrinsicCall | Tex | Call | Alu, sources: list[Any]) -> Any:
    """By its meaning if it has one, and else as an unknown. Raises `NirError` if a plugin's meaning fails."""
    k.operands = sources
    try:
        return _by_meaning(k, instr, sources)
    except NoMeaning:
        return opaque(k, instr, [source[0] if isinstance(source, list) else source for source in sources])
    except (Escapes, NirError, RecursionError):
        raise
    except Exception as exception:
        found = k.find(instr.opcode)
        failure = describe_raise(exception, found[1].lower if found else _by_meaning)
        message = f"the meaning of '{instr.opcode}' {failure}"
        raise NirError(k.shader.source.diagnostic(message, k.shader.span(instr), code="plugin")) from exception


def _by_meaning(k: KernelBuilder, instr: Instr, sources: list[Any]) -> Any:
    if isinstance(instr, Tex):
        return _checked(k, k.lower(TEXTURE, [dict(zip(instr.kinds, sources))], {}))
    if isinstance(instr, Alu):
        return _checked(k, k.lower(instr.opcode, sources, {"fp_math_ctrl": instr.flags}))
    if not isinstance(instr, IntrinsicCall) or instr.op.run or instr.typed_indices.unreadable:
        raise NoMeaning
    if instr.op.system_value and not sources:
        return supplied(k, instr)
    k.taken.clear()
    result = k.lower(instr.opcode, _as_declared(instr, sources), k.indices)
    if type(result) is not tuple:
        return result
    result = _checked(k, result)
    left = (name for name in k.indices.keys() - k.taken - _OF_EVERY_ACCESS if k.indices[name])
    if unnoticed := tuple((name, k.indices[name]) for name in sorted(left) if INDICES.get(name) != "harmless"):
        if not instr.can_eliminate:
            k.optional(f"@{instr.opcode} with {unnoticed}")
        return tuple([k.tagged(value, unnoticed) for value in result])
    return result


def _as_declared(instr: IntrinsicCall, sources: Sequence[Any]) -> list[Any]:
    given, declared = list(sources), instr.op.sources
    for at, source in enumerate(given):
        if type(source) is tuple:
            if at < len(declared) and declared[at].role in ("deref", "from", "register"):
                raise NoMeaning
            if len(source) == 1 and (at >= len(declared) or declared[at].components == 1):
                given[at] = source[0]
        elif isinstance(source, Pointer) and at < len(declared) and declared[at].role in ("offset", "address"):
            raise NoMeaning
    return given


def _checked(k: KernelBuilder, values: Sequence[Op]) -> Vector:
    if len(values) < k.instr.components:
        raise ValueError(f"it gives {len(values)} components, and the instruction has {k.instr.components}")
    return k.fitted(values, "bool" if values and values[0].bits == 1 else "uint")
