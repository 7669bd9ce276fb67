"""Divide by multiplying, after Granlund and Montgomery, "Division by Invariant Integers using Multiplication"."""

from __future__ import annotations

from nirkit import CONTROL_FLOW, Alu, Builder, Function, Instr, as_signed, function_pass


@function_pass("divide-by-constants", preserves=CONTROL_FLOW)
def divide_by_constants(func: Function) -> None:
    """Replace integer division and remainder by a constant with a multiplication and shifts, at any size.

                               %high = umul_high %x, 0xaaaaaaab
    %q = udiv %x, 3     =>     %q = ushr %high, 1
    """
    for alu in func.instructions_of(Alu):
        if alu.opcode not in _LOWERINGS or alu.bits == 1 or (divisors := alu.sources[1].constant) is None:
            continue
        build, dividend, lower = Builder(before=alu), alu.sources[0], _LOWERINGS[alu.opcode]
        results = []
        for channel, pattern in zip(dividend.channels, divisors):
            divisor = as_signed(pattern, alu.bits) if alu.op.inputs[1].base == "int" else pattern
            x = build.value(dividend.value.swizzled([channel]))
            results.append(lower(build, x, divisor) if divisor else build.const(0, bits=alu.bits))  # as NIR has it
        alu.replace_with(build.vec(*results))


def _unsigned_quotient(build: Builder, x: Instr, divisor: int) -> Instr:
    log = (divisor - 1).bit_length()
    if divisor.bit_count() == 1:
        return _shifted(build, "ushr", x, log)
    # A factor that is rounded up serves as long as its error, times the largest x, stays below one step.
    for shift in range(log):
        factor, error = (1 << x.bits + shift) // divisor + 1, -(1 << x.bits + shift) % divisor
        if error <= 1 << shift:
            return _shifted(build, "ushr", build.umul_high(x, factor), shift)
    # One more bit always serves. Then the factor's top bit adds x, and halving first keeps the sum in range.
    high = build.umul_high(x, (1 << x.bits + log) // divisor + 1 - (1 << x.bits))
    return _shifted(build, "ushr", build.iadd(high, build.ushr(build.isub(x, high), 1)), log - 1)


def _signed_quotient(build: Builder, x: Instr, divisor: int) -> Instr:
    size, log = abs(divisor), (abs(divisor) - 1).bit_length()
    if divisor == -1:  # the one quotient that overflows is 0 in NIR
        return build.bcsel(build.ieq(x, 1 << x.bits - 1), 0, build.ineg(x))
    if divisor == 1:
        return x
    sign = build.ishr(x, x.bits - 1)
    if size.bit_count() == 1:  # a shift rounds down, so a negative x is first moved up
        quotient: Instr = build.ishr(build.iadd(x, build.iand(sign, size - 1)), log)
    else:
        high = build.imul_high(x, (1 << x.bits + log - 1) // size + 1 - (1 << x.bits))
        quotient = build.isub(build.ishr(build.iadd(x, high), log - 1), sign)
    return build.ineg(quotient) if divisor < 0 else quotient


def _unsigned_remainder(build: Builder, x: Instr, divisor: int) -> Instr:
    if divisor.bit_count() == 1:
        return build.iand(x, divisor - 1)
    return build.isub(x, build.imul(_unsigned_quotient(build, x, divisor), divisor))


def _signed_remainder(build: Builder, x: Instr, divisor: int) -> Instr:
    return build.isub(x, build.imul(_signed_quotient(build, x, abs(divisor)), abs(divisor)))


def _modulo(build: Builder, x: Instr, divisor: int) -> Instr:
    """The remainder with the divisor's sign."""
    remainder = _signed_remainder(build, x, divisor)
    has_other_sign = build.ilt(remainder, 0) if divisor > 0 else build.ilt(0, remainder)
    return build.bcsel(has_other_sign, build.iadd(remainder, divisor), remainder)


def _shifted(build: Builder, opcode: str, x: Instr, count: int) -> Instr:
    return build.alu(opcode, x, count) if count else x


_LOWERINGS = {
    "udiv": _unsigned_quotient,
    "idiv": _signed_quotient,
    "umod": _unsigned_remainder,
    "irem": _signed_remainder,
    "imod": _modulo,
}
