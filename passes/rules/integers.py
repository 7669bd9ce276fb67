"""Integer arithmetic."""

from nirkit import DeferredRule as Rule
from nirkit import op
from nirkit.passes.rules.names import K, L, a, b, c, is_power_of_two, never_negative

_SUMS = (
    Rule(op.iadd(a, 0), a),
    Rule(op.isub(a, a), 0),
    Rule(op.isub(0, a), op.ineg(a)),
    Rule(op.isub(-1, a), ~a),
    Rule(op.isub(a, K), op.iadd(a, op.ineg(K))),
    Rule(op.ineg(op.ineg(a)), a),
    Rule(op.ineg(op.isub(a, b)), op.isub(b, a)),
    Rule(op.ineg(op.iadd(a, K)), op.isub(op.ineg(K), a)),
    Rule(op.ineg(op.imul(a, K)), op.imul(a, op.ineg(K))),
    Rule(op.ineg(~a), op.iadd(a, 1)),
    Rule(~op.ineg(a), op.iadd(a, -1)),
    Rule(op.iadd(a, op.ineg(b)), op.isub(a, b)),
    Rule(op.isub(a, op.ineg(b)), op.iadd(a, b)),
    Rule(op.iadd(a, ~a), -1),
    Rule(op.iadd(~a, K), op.isub(op.isub(K, 1), a)),
    Rule(op.iadd(op.isub(a, b), b), a),
    Rule(op.isub(op.iadd(a, b), b), a),
    Rule(op.isub(a, op.isub(a, b)), b),
    Rule(op.isub(a, op.iadd(a, b)), op.ineg(b)),
    Rule(op.isub(op.isub(a, b), a), op.ineg(b)),
    Rule(op.isub(op.iadd(a, b), op.iadd(a, c)), op.isub(b, c)),
    Rule(op.iadd(op.iadd(a, K).flagged("nuw"), L).flagged("nuw"), op.iadd(a, op.iadd(K, L)).flagged("nuw")),
    Rule(op.iadd(op.iadd(a, K), L), op.iadd(a, op.iadd(K, L))),
    Rule(op.iadd(op.isub(K, a), L), op.isub(op.iadd(K, L), a)),
    Rule(op.isub(K, op.iadd(a, L)), op.isub(op.isub(K, L), a)),
    Rule(op.isub(K, op.isub(L, a)), op.iadd(a, op.isub(K, L))),
    Rule(op.iadd(op.iadd(a, K), op.iadd(b, L)), op.iadd(op.iadd(a, b), op.iadd(K, L))),
    Rule(op.iadd(op.iadd(op.iadd(a, K), b), L), op.iadd(op.iadd(a, b), op.iadd(K, L))),
    Rule(op.iadd(op.iadd(a, K), b), op.iadd(op.iadd(a, b), K), late=True),
    Rule(op.uadd_sat(a, 0), a),
    Rule(op.iadd_sat(a, 0), a),
    Rule(op.usub_sat(a, 0), a),
    Rule(op.isub_sat(a, 0), a),
    Rule(op.usub_sat(a, a), 0),
    Rule(op.uadd_carry(a, 0), 0),
    Rule(op.usub_borrow(a, 0), 0),
)

_PRODUCTS = (
    Rule(op.imul(a, 0), 0),
    Rule(op.imul(a, 1), a),
    Rule(op.imul(a, -1), op.ineg(a)),
    Rule(op.imul(op.imul(a, K), L), op.imul(a, op.imul(K, L))),
    Rule(op.imul(op.ishl(a, K), L), op.imul(a, op.ishl(L, K))),
    Rule(op.ishl(op.imul(a, K), L), op.imul(a, op.ishl(K, L))),
    # With the constant outermost, neighbouring elements share their scaled index, and are seen to be apart.
    Rule(op.imul(op.iadd(a, K), L), op.iadd(op.imul(a, L), op.imul(K, L))),
    Rule(op.ishl(op.iadd(a, K), L), op.iadd(op.ishl(a, L), op.ishl(K, L))),
    Rule(op.imul(op.ineg(a), K), op.imul(a, op.ineg(K))),
    Rule(op.imul(op.ineg(a), op.ineg(b)), op.imul(a, b)),
    Rule(op.imul(a, K), op.ishl(a, op.find_lsb(K)), when=is_power_of_two(K)),
    Rule(op.iadd(op.imul(a, K), a), op.imul(a, op.iadd(K, 1))),
    Rule(op.isub(op.imul(a, K), a), op.imul(a, op.isub(K, 1))),
    Rule(op.iadd(op.imul(a, b), op.imul(a, c)), op.imul(a, op.iadd(b, c))),
    Rule(op.isub(op.imul(a, b), op.imul(a, c)), op.imul(a, op.isub(b, c))),
    Rule(op.iadd(op.ishl(a, c), op.ishl(b, c)), op.ishl(op.iadd(a, b), c)),
    Rule(op.umul_high(a, 0), 0),
    Rule(op.imul_high(a, 0), 0),
)

_QUOTIENTS = (
    Rule(op.udiv(a, 1), a),
    Rule(op.idiv(a.sized(8, 16, 32, 64), 1), a),
    Rule(op.udiv(0, a), 0),
    Rule(op.idiv(0, a), 0),
    Rule(op.umod(0, a), 0),
    Rule(op.imod(0, a), 0),
    Rule(op.irem(0, a), 0),
    Rule(op.irem(a, 1), 0),
    Rule(op.udiv(a, K), op.ushr(a, op.find_lsb(K)), when=is_power_of_two(K)),
    Rule(op.umod(a, K), a & op.isub(K, 1), when=is_power_of_two(K)),
    Rule(op.imod(a, K), a & op.isub(K, 1), when=is_power_of_two(K) & op.ilt(0, K)),
    Rule(op.udiv(a, b), 0, when=op.ult(a.high, b.low)),
    Rule(op.umod(a, b), a, when=op.ult(a.high, b.low)),
    # A shift rounds a negative dividend the wrong way, so signed division gets there only through these.
    Rule(op.idiv(a, b), op.udiv(a, b), when=never_negative(a) & never_negative(b)),
    Rule(op.irem(a, b), op.umod(a, b), when=never_negative(a) & never_negative(b)),
    Rule(op.imod(a, b), op.umod(a, b), when=never_negative(a) & never_negative(b)),
    Rule(op.isub(a, op.imul(op.udiv(a, K), K)), op.umod(a, K), when=op.ine(K, 0)),
)

_MAGNITUDES = (
    Rule(op.iabs(op.iabs(a)), op.iabs(a)),
    Rule(op.iabs(op.ineg(a)), op.iabs(a)),
    Rule(op.iabs(a), a, when=never_negative(a)),
    Rule(op.isign(op.isign(a)), op.isign(a)),
    Rule(op.imax(a, op.ineg(a)), op.iabs(a)),
    Rule(op.umin(a, 0), 0),
    Rule(op.umax(a, -1), -1),
    Rule(op.umin(a, b), a, when=op.uge(b.low, a.high)),
    Rule(op.umax(a, b), a, when=op.uge(a.low, b.high)),
    Rule(op.imin(a, b), a, when=op.ige(b.signed_low, a.signed_high)),
    Rule(op.imax(a, b), a, when=op.ige(a.signed_low, b.signed_high)),
    *(
        rule
        for one, other in ((op.imin, op.imax), (op.imax, op.imin), (op.umin, op.umax), (op.umax, op.umin))
        for rule in (
            Rule(one(a, a), a),
            Rule(one(one(a, b), a), one(a, b)),
            Rule(one(other(a, b), a), a),
            Rule(one(one(a, K), L), one(a, one(K, L))),
        )
    ),
)

RULES = (*_SUMS, *_PRODUCTS, *_QUOTIENTS, *_MAGNITUDES)
