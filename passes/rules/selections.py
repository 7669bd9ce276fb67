"""`bcsel`, and the booleans that are turned into numbers and back."""

from nirkit import DeferredRule as Rule
from nirkit import op
from nirkit.passes.rules.names import K, L, M, a, b, c, p, q

_CHOICES = (
    Rule(op.bcsel(True, a, b), a),
    Rule(op.bcsel(False, a, b), b),
    Rule(op.bcsel(p, a, a), a),
    Rule(op.bcsel(~p, a, b), op.bcsel(p, b, a)),
    Rule(op.bcsel(p, op.bcsel(p, a, b), c), op.bcsel(p, a, c)),
    Rule(op.bcsel(p, a, op.bcsel(p, b, c)), op.bcsel(p, a, c)),
    Rule(op.bcsel(p, op.bcsel(q, a, b), b), op.bcsel(p & q, a, b)),
    Rule(op.bcsel(p, a, op.bcsel(q, a, b)), op.bcsel(p | q, a, b)),
    Rule(op.bcsel(op.ieq(a, b), a, b), b),
    Rule(op.bcsel(op.ine(a, b), a, b), a),
)

_BOOLEANS = (
    Rule(op.bcsel(p, True, q), p | q),
    Rule(op.bcsel(p, p, q), p | q),
    Rule(op.bcsel(p, q, False), p & q),
    Rule(op.bcsel(p, q, p), p & q),
    Rule(op.bcsel(p, False, True), ~p),
)

_EXTREMES = (
    Rule(op.bcsel(op.ilt(a, b), a, b), op.imin(a, b)),
    Rule(op.bcsel(op.ilt(a, b), b, a), op.imax(a, b)),
    Rule(op.bcsel(op.ige(a, b), b, a), op.imin(a, b)),
    Rule(op.bcsel(op.ige(a, b), a, b), op.imax(a, b)),
    Rule(op.bcsel(op.ult(a, b), a, b), op.umin(a, b)),
    Rule(op.bcsel(op.ult(a, b), b, a), op.umax(a, b)),
    Rule(op.bcsel(op.uge(a, b), b, a), op.umin(a, b)),
    Rule(op.bcsel(op.uge(a, b), a, b), op.umax(a, b)),
    Rule(op.bcsel(op.ilt(a, 0), op.ineg(a), a), op.iabs(a)),
    Rule(op.bcsel(op.ige(a, 0), a, op.ineg(a)), op.iabs(a)),
    Rule(op.bcsel(op.flt(a, b), a, b), op.fmin(a, b), loses="sz nan"),
    Rule(op.bcsel(op.flt(a, b), b, a), op.fmax(a, b), loses="sz nan"),
    Rule(op.bcsel(op.fge(a, b), b, a), op.fmin(a, b), loses="sz nan"),
    Rule(op.bcsel(op.fge(a, b), a, b), op.fmax(a, b), loses="sz nan"),
    Rule(op.bcsel(op.flt(a, 0), op.fneg(a), a), op.fabs(a), loses="sz"),
    Rule(op.bcsel(op.fge(a, 0), a, op.fneg(a)), op.fabs(a), loses="sz"),
)

_NUMBERS = (
    Rule(op.bcsel(p, 1.0, 0.0), op.b2f(p)),
    Rule(op.bcsel(p, 1, 0), op.b2i(p).sized(8, 16, 32, 64)),
    Rule(op.iadd(op.b2i(p), K), op.bcsel(p, op.iadd(K, 1), K)),
    Rule(op.ineg(op.b2i(p)), op.bcsel(p, -1, 0)),
    Rule(op.imul(op.b2i(p), a), op.bcsel(p, a, 0)),
    Rule(op.b2i(~p), op.bcsel(p, 0, 1)),
    Rule(op.b2f(~p), op.bcsel(p, 0.0, 1.0)),
    Rule(op.fneg(op.b2f(p)), op.bcsel(p, -1.0, -0.0)),
    Rule(op.fmul(op.b2f(p), K), op.bcsel(p, K, op.fmul(0, K))),
    Rule(op.fadd(op.b2f(p), K), op.bcsel(p, op.fadd(1, K), op.fadd(0, K))),
    Rule(op.fsub(K, op.b2f(p)), op.bcsel(p, op.fsub(K, 1), K)),
    Rule(op.fmul(op.b2f(p), op.b2f(q)), op.b2f(p & q)),
    Rule(op.fmax(op.b2f(p), op.b2f(q)), op.b2f(p | q)),
    Rule(op.fmin(op.b2f(p), op.b2f(q)), op.b2f(p & q)),
    Rule(op.b2i(p) & op.b2i(q), op.b2i(p & q)),
    Rule(op.b2i(p) | op.b2i(q), op.b2i(p | q)),
    Rule(op.fsat(op.b2f(p)), op.b2f(p)),
    Rule(op.fabs(op.b2f(p)), op.b2f(p)),
    Rule(op.flrp(a, b, op.b2f(p)), op.bcsel(p, b, a), loses="sz inf nan"),
    *(Rule(test(op.b2i(p), K), op.bcsel(p, test(1, K), test(0, K))) for test in (op.ieq, op.ine)),
    *(Rule(test(op.b2f(p), K), op.bcsel(p, test(1, K), test(0, K))) for test in (op.feq, op.fneu, op.flt, op.fge)),
    *(Rule(test(K, op.b2f(p)), op.bcsel(p, test(K, 1), test(K, 0))) for test in (op.flt, op.fge)),
)

# An operation on a choice between constants is a choice between other constants.
_either = op.bcsel(p, K, L)
_UNARY = (op.inot, op.ineg, op.fneg, op.fabs, op.fsat, op.i2f, op.u2f, op.i2i, op.u2u, op.f2f)
_COMMUTING = (op.iadd, op.imul, op.iand, op.ior, op.ixor, op.ieq, op.ine, op.fadd, op.fmul, op.feq, op.fneu)
_ORDERED = (op.ilt, op.ige, op.ult, op.uge, op.flt, op.fge)
_CONSTANT_ARMS = (
    *(Rule(apply(_either), op.bcsel(p, apply(K), apply(L))) for apply in _UNARY),
    *(Rule(apply(_either, M), op.bcsel(p, apply(K, M), apply(L, M))) for apply in (*_COMMUTING, *_ORDERED, op.ishl)),
    *(Rule(apply(M, _either), op.bcsel(p, apply(M, K), apply(M, L))) for apply in (*_ORDERED, op.isub, op.fsub)),
)

# What both arms do can be done once, after the choice.
_SHARED_ARMS = (
    *(Rule(op.bcsel(p, apply(a), apply(b)), apply(op.bcsel(p, a, b))) for apply in (op.fneg, op.fabs, op.fsat)),
    *(
        Rule(op.bcsel(p, apply(a, b), apply(a, c)), apply(a, op.bcsel(p, b, c)))
        for apply in (op.iadd, op.imul, op.iand, op.ior, op.fadd, op.fmul)
    ),
)

RULES = (*_CHOICES, *_BOOLEANS, *_EXTREMES, *_NUMBERS, *_CONSTANT_ARMS, *_SHARED_ARMS)
