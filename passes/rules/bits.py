"""Logic, shifts and bitfields. The logic serves booleans too, which are integers of one bit."""

from nirkit import DeferredRule as Rule
from nirkit import op
from nirkit.passes.rules.names import K, L, a, b, c, never_negative, shift

_LOGIC = (
    Rule(~~a, a),
    Rule(a & a, a),
    Rule(a & 0, 0),
    Rule(a & -1, a),
    Rule(a & ~a, 0),
    Rule(a | a, a),
    Rule(a | 0, a),
    Rule(a | -1, -1),
    Rule(a | ~a, -1),
    Rule(a ^ a, 0),
    Rule(a ^ 0, a),
    Rule(a ^ -1, ~a),
    Rule(a ^ ~a, -1),
    Rule(a & (a | b), a),
    Rule(a | (a & b), a),
    Rule(a & (a & b), a & b),
    Rule(a | (a | b), a | b),
    Rule(a ^ (a ^ b), b),
    Rule(a & (~a | b), a & b),
    Rule(a | (~a & b), a | b),
    Rule(~a & (a | b), ~a & b),
    Rule(~a | (a & b), ~a | b),
    Rule((a & b) | (a & ~b), a),
    Rule((a & ~b) | (~a & b), a ^ b),
    Rule(~a & ~b, ~(a | b)),
    Rule(~a | ~b, ~(a & b)),
    Rule(~a ^ ~b, a ^ b),
    Rule(~(~a & b), a | ~b),
    Rule(~(~a | b), a & ~b),
    Rule(~(~a ^ b), a ^ b),
    Rule(~a ^ K, a ^ ~K),
    Rule(~(a ^ K), a ^ ~K),
    Rule(a & K & L, a & (K & L)),
    Rule(a | K | L, a | (K | L)),
    Rule(a ^ K ^ L, a ^ (K ^ L)),
    Rule((a & b) | (a & c), a & (b | c)),
    Rule((a | b) & (a | c), a | (b & c)),
    Rule((a & b) ^ (a & c), a & (b ^ c)),
)

_MASKS = (
    Rule(a & K, a, when=op.ieq(a.zeros | K, -1)),
    Rule(a & K, a.ones & K, when=op.ieq(a.zeros | a.ones | ~K, -1)),
    Rule(a | K, a, when=op.ieq(a.ones | ~K, -1)),
    Rule(a | K, K, when=op.ieq(a.zeros | K, -1)),
    Rule((a | b) & K, a & K, when=op.ieq(b.zeros | ~K, -1)),
)

_SHIFTS = (
    *(
        rule
        for move in (op.ishl, op.ushr, op.ishr)
        for rule in (
            Rule(move(0, a), 0),
            Rule(move(a, K), a, when=op.ieq(shift(K, a), 0)),
            # The mask that can go depends on the size of what is shifted: 7 will do for 8 bits, but not for 16.
            Rule(move(a, b & K), move(a, b), when=op.ieq(shift(~K, a), 0)),
        )
    ),
    Rule(op.ishr(-1, a), -1),
    Rule(op.ishl(op.ishl(a, K), L), op.ishl(a, op.iadd(K, L)), when=op.ult(op.iadd(shift(K, a), shift(L, a)), a.bits)),
    Rule(op.ushr(op.ushr(a, K), L), op.ushr(a, op.iadd(K, L)), when=op.ult(op.iadd(shift(K, a), shift(L, a)), a.bits)),
    Rule(op.ishr(op.ishr(a, K), L), op.ishr(a, op.umin(op.iadd(shift(K, a), shift(L, a)), op.isub(a.bits, 1)))),
    Rule(op.ishl(a, K), 0, when=op.ieq(op.ishl(~a.zeros, K), 0)),
    Rule(op.ushr(a, K), 0, when=op.ieq(op.ushr(a.high, K), 0)),
    Rule(op.ushr(op.ishl(a, K), K), a & op.ushr(-1, K)),
    Rule(op.ishl(op.ushr(a, K), K), a & op.ishl(-1, K)),
    Rule(op.ishl(op.ishr(a, K), K), a & op.ishl(-1, K)),
    Rule(op.ishr(a, b), op.ushr(a, b), when=never_negative(a)),
    *(Rule(join(op.ishl(a, c), op.ishl(b, c)), op.ishl(join(a, b), c)) for join in (op.iand, op.ior, op.ixor)),
    *(Rule(join(op.ushr(a, c), op.ushr(b, c)), op.ushr(join(a, b), c)) for join in (op.iand, op.ior, op.ixor)),
    Rule(op.urol(a, 0), a),
    Rule(op.uror(a, 0), a),
)

_wide = a.sized(32, 64)

_FIELDS = (
    Rule(op.bitfield_reverse(op.bitfield_reverse(a)), a),
    Rule(op.ubitfield_extract(a, b, 0), 0),
    Rule(op.ibitfield_extract(a, b, 0), 0),
    Rule(op.ubitfield_extract(a.sized(32), 0, 32), a),
    Rule(op.ibitfield_extract(a.sized(32), 0, 32), a),
    Rule(op.bitfield_select(0, a, b), b),
    Rule(op.bitfield_select(-1, a, b), a),
    Rule(op.bitfield_select(a, b, b), b),
    # A lane is a shift and a mask in one, and every driver takes or lowers it.
    Rule(op.ushr(_wide, K) & 0xFF, op.extract_u8(a, op.ushr(op.u2u(shift(K, a)), 3)), when=op.ieq(K & 7, 0), late=True),
    Rule(op.ishr(_wide, K) & 0xFF, op.extract_u8(a, op.ushr(op.u2u(shift(K, a)), 3)), when=op.ieq(K & 7, 0), late=True),
    Rule(op.ishr(op.ishl(a.sized(32), 24), 24), op.extract_i8(a, 0), late=True),
    Rule(op.ishr(op.ishl(a.sized(32), 16), 16), op.extract_i16(a, 0), late=True),
)

RULES = (*_LOGIC, *_MASKS, *_SHIFTS, *_FIELDS)
