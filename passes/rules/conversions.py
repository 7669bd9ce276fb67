"""Conversions and packing. `op.u2u` stands for `u2u8`, `u2u16` and so on, and likewise the others."""

from nirkit import DeferredRule as Rule
from nirkit import op
from nirkit.passes.rules.names import a, b, never_negative, p

_SIZES = (
    Rule(op.u2u(a), a),
    Rule(op.i2i(a), a),
    Rule(op.f2f(a), a),
    Rule(op.b2b1(p), p),
    Rule(op.b2b1(op.b2b32(p)), p),
    Rule(op.f2f(op.f2f32(a.sized(16))), op.f2f(a)),
    Rule(op.f2f(op.f2f64(a)), op.f2f(a)),
    # Two steps are one if the first loses nothing, or only what the second would lose anyway.
    *(
        Rule(resize(resize(a.sized(*fitting)).sized(middle)), resize(a))
        for resize in (op.u2u, op.i2i)
        for middle, fitting in ((16, (8,)), (32, (8, 16)), (64, (8, 16, 32)))
    ),
    *(
        Rule(second(first(a).sized(*wider)).sized(result), first(a))
        for first in (op.u2u, op.i2i)
        for second in (op.u2u, op.i2i)
        for result, wider in ((8, (16, 32, 64)), (16, (32, 64)), (32, (64,)))
    ),
    Rule(op.u2u(op.u2u8(a)), a & 0xFF),
    Rule(op.u2u(op.u2u16(a)), a & 0xFFFF),
    Rule(op.i2i(a), op.u2u(a), when=never_negative(a)),
)

_TYPES = (
    Rule(op.u2u(op.b2i(p)), op.b2i(p)),
    Rule(op.u2f(op.b2i(p)), op.b2f(p)),
    Rule(op.i2f(op.b2i(p).sized(8, 16, 32, 64)), op.b2f(p)),
    Rule(op.f2f(op.b2f(p)), op.b2f(p)),
    Rule(op.f2u(op.b2f(p)), op.b2i(p)),
    Rule(op.f2i(op.b2f(p)).sized(8, 16, 32, 64), op.b2i(p)),
    Rule(op.f2i32(op.i2f64(a)), a),
    Rule(op.f2u32(op.u2f64(a)), a),
    Rule(op.f2i32(op.i2f32(a)), a, when=op.ige(a.signed_low, -(2**24)) & op.ige(2**24, a.signed_high)),
    Rule(op.f2u32(op.u2f32(a)), a, when=op.uge(2**24, a.high)),
    Rule(op.i2f(op.f2i32(a)), op.ftrunc(a), loses="sz"),
    Rule(op.u2f(op.f2u32(a)), op.ftrunc(a), loses="sz"),
    Rule(op.fabs(op.u2f(a)), op.u2f(a)),
    *(Rule(whole(to(a)), to(a)) for whole in (op.ffloor, op.ftrunc) for to in (op.i2f, op.u2f)),
)

_PACKING = (
    Rule(op.pack_64_2x32(op.unpack_64_2x32(a)), a),
    Rule(op.unpack_64_2x32(op.pack_64_2x32(a)), a),
    Rule(op.pack_32_2x16(op.unpack_32_2x16(a)), a),
    Rule(op.unpack_32_2x16(op.pack_32_2x16(a)), a),
    Rule(op.pack_32_4x8(op.unpack_32_4x8(a)), a),
    Rule(op.unpack_32_4x8(op.pack_32_4x8(a)), a),
    Rule(op.pack_64_2x32(op.vec2(a, b)), op.pack_64_2x32_split(a, b)),
    Rule(op.pack_32_2x16(op.vec2(a, b)), op.pack_32_2x16_split(a, b)),
    Rule(op.pack_half_2x16(op.vec2(a, b)), op.pack_half_2x16_split(a, b)),
    Rule(op.unpack_64_2x32_split_x(op.pack_64_2x32_split(a, b)), a),
    Rule(op.unpack_64_2x32_split_y(op.pack_64_2x32_split(a, b)), b),
    Rule(op.unpack_32_2x16_split_x(op.pack_32_2x16_split(a, b)), a),
    Rule(op.unpack_32_2x16_split_y(op.pack_32_2x16_split(a, b)), b),
    Rule(op.pack_64_2x32_split(op.unpack_64_2x32_split_x(a), op.unpack_64_2x32_split_y(a)), a),
    Rule(op.pack_32_2x16_split(op.unpack_32_2x16_split_x(a), op.unpack_32_2x16_split_y(a)), a),
)

RULES = (*_SIZES, *_TYPES, *_PACKING)
