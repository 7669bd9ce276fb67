"""Comparisons of integers, booleans and floats."""

from nirkit import DeferredRule as Rule
from nirkit import op
from nirkit.passes.rules.names import K, L, a, b, c, p, q

_OPPOSITES = ((op.ieq, op.ine), (op.ilt, op.ige), (op.ult, op.uge), (op.feq, op.fneu))
_NEGATIONS = (
    *(Rule(~one(a, b), other(a, b)) for pair in _OPPOSITES for one, other in (pair, pair[::-1])),
    Rule(~op.flt(a, b), op.fge(a, b), loses="nan"),
    Rule(~op.fge(a, b), op.flt(a, b), loses="nan"),
    *(Rule(one(a, b) & other(a, b), False) for one, other in (*_OPPOSITES, (op.flt, op.fge))),
    *(Rule(one(a, b) | other(a, b), True) for one, other in _OPPOSITES),
)

_never_equal = op.ine(a.zeros & K | a.ones & ~K, 0) | op.ult(a.high, K) | op.ult(K, a.low)

_EQUALITY = (
    Rule(op.ieq(a, a), True),
    Rule(op.ine(a, a), False),
    Rule(op.ieq(p, True), p),
    Rule(op.ieq(p, False), ~p),
    Rule(op.ine(p, False), p),
    Rule(op.ine(p, True), ~p),
    Rule(op.ieq(~p, q), op.ine(p, q)),
    Rule(op.ine(~p, q), op.ieq(p, q)),
    Rule(op.ieq(a, K), False, when=_never_equal),
    Rule(op.ine(a, K), True, when=_never_equal),
    *(
        rule
        for test in (op.ieq, op.ine)
        for rule in (
            Rule(test(op.iadd(a, K), L), test(a, op.isub(L, K))),
            Rule(test(op.isub(K, a), L), test(a, op.isub(K, L))),
            Rule(test(a ^ K, L), test(a, K ^ L)),
            Rule(test(op.ineg(a), K), test(a, op.ineg(K))),
            Rule(test(~a, K), test(a, ~K)),
            Rule(test(op.isub(a, b), 0), test(a, b)),
            Rule(test(a ^ b, 0), test(a, b)),
            Rule(test(op.iabs(a), 0), test(a, 0)),
            Rule(test(op.iadd(a, b), a), test(b, 0)),
            Rule(test(op.iadd(a, b), op.iadd(a, c)), test(b, c)),
        )
    ),
    Rule(op.ieq(a, 0) & op.ieq(b, 0), op.ieq(a | b, 0), late=True),
    Rule(op.ine(a, 0) | op.ine(b, 0), op.ine(a | b, 0), late=True),
    Rule(op.ieq(a, K) & op.ieq(a, L), False, when=op.ine(K, L)),
    Rule(op.ieq(a, K) & op.ine(a, L), op.ieq(a, K), when=op.ine(K, L)),
    Rule(op.ieq(a, K) | op.ine(a, L), op.ine(a, L), when=op.ine(K, L)),
)

_ORDER = (
    Rule(op.ult(a, b), True, when=op.ult(a.high, b.low)),
    Rule(op.ult(a, b), False, when=op.uge(a.low, b.high)),
    Rule(op.uge(a, b), False, when=op.ult(a.high, b.low)),
    Rule(op.uge(a, b), True, when=op.uge(a.low, b.high)),
    Rule(op.ilt(a, b), True, when=op.ilt(a.signed_high, b.signed_low)),
    Rule(op.ilt(a, b), False, when=op.ige(a.signed_low, b.signed_high)),
    Rule(op.ige(a, b), False, when=op.ilt(a.signed_high, b.signed_low)),
    Rule(op.ige(a, b), True, when=op.ige(a.signed_low, b.signed_high)),
    Rule(op.ige(a, 0) & op.ilt(a, K), op.ult(a, K), when=op.ige(K, 0)),
    Rule(op.ilt(a, 0) | op.ige(a, K), op.uge(a, K), when=op.ige(K, 0)),
    *(
        rule
        for less, at_least, least, most in ((op.ilt, op.ige, op.imin, op.imax), (op.ult, op.uge, op.umin, op.umax))
        for rule in (
            Rule(less(a, a), False),
            Rule(at_least(a, a), True),
            Rule(less(a, b) | op.ieq(a, b), at_least(b, a)),
            Rule(less(a, b) | less(b, a), op.ine(a, b)),
            Rule(at_least(a, b) & at_least(b, a), op.ieq(a, b)),
            Rule(less(a, K) & less(a, L), less(a, least(K, L))),
            Rule(less(a, K) | less(a, L), less(a, most(K, L))),
            Rule(at_least(a, K) & at_least(a, L), at_least(a, most(K, L))),
            Rule(at_least(a, K) | at_least(a, L), at_least(a, least(K, L))),
        )
    ),
)

_FLOATS = (
    Rule(op.flt(a, a), False),
    Rule(op.fge(a, a), op.feq(a, a)),
    Rule(op.flt(op.fabs(a), 0), False),
    Rule(op.fge(0, op.fabs(a)), op.feq(a, 0)),
    Rule(op.flt(0, op.fabs(a)), op.fneu(a, 0), loses="nan"),
    Rule(op.flt(a, b) | op.feq(a, b), op.fge(b, a)),
    Rule(op.fge(a, b) & op.fge(b, a), op.feq(a, b)),
    Rule(op.flt(a, K) & op.flt(L, a), op.flt(op.fabs(a), K), when=op.feq(L, op.fneg(K))),
    Rule(op.flt(K, a) | op.flt(a, L), op.flt(K, op.fabs(a)), when=op.feq(L, op.fneg(K))),
    *(
        rule
        for test in (op.flt, op.fge)
        for rule in (
            Rule(test(op.fneg(a), op.fneg(b)), test(b, a)),
            Rule(test(op.fneg(a), K), test(op.fneg(K), a)),
            Rule(test(K, op.fneg(a)), test(a, op.fneg(K))),
        )
    ),
    Rule(op.flt(op.fsub(a, b), 0), op.flt(a, b)),
    Rule(op.flt(0, op.fsub(a, b)), op.flt(b, a)),
    Rule(op.fge(op.fsub(a, b), 0), op.fge(a, b), loses="inf"),
    Rule(op.fge(0, op.fsub(a, b)), op.fge(b, a), loses="inf"),
    *(
        rule
        for test in (op.feq, op.fneu)
        for rule in (
            Rule(test(op.fneg(a), op.fneg(b)), test(a, b)),
            Rule(test(op.fneg(a), K), test(a, op.fneg(K))),
            Rule(test(op.fabs(a), 0), test(a, 0)),
            Rule(test(op.fsub(a, b), 0), test(a, b), loses="inf"),
        )
    ),
)

# How `all(equal(a, b))` and `any(notEqual(a, b))` arrive.
_VECTORS = tuple(
    rule
    for all_integers, all_floats, any_integers, any_floats in (
        (op.ball_iequal2, op.ball_fequal2, op.bany_inequal2, op.bany_fnequal2),
        (op.ball_iequal3, op.ball_fequal3, op.bany_inequal3, op.bany_fnequal3),
        (op.ball_iequal4, op.ball_fequal4, op.bany_inequal4, op.bany_fnequal4),
    )
    for rule in (
        Rule(all_integers(op.ieq(a, b), True), all_integers(a, b)),
        Rule(all_integers(op.feq(a, b), True), all_floats(a, b)),
        Rule(any_integers(op.ine(a, b), False), any_integers(a, b)),
        Rule(any_integers(op.fneu(a, b), False), any_floats(a, b)),
    )
)

RULES = (*_NEGATIONS, *_EQUALITY, *_ORDER, *_FLOATS, *_VECTORS)
