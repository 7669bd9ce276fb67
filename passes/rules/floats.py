"""Floating-point arithmetic.

Few rules are inexact, and those only merge constants or undo a function with its inverse. Nothing regroups a sum of
variables, where one rounding more or less can change every digit.
"""

from nirkit import DeferredRule as Rule
from nirkit import Term, op
from nirkit.passes.rules.names import K, L, a, b, c


def _is_moderate(constant: Term) -> Term:
    """Whether merged constants have neither overflowed nor vanished."""
    return op.flt(2.0**-14, op.fabs(constant)) & op.flt(op.fabs(constant), 65504.0)


_SIGNS = (
    Rule(op.fneg(op.fneg(a)), a),
    Rule(op.fabs(op.fabs(a)), op.fabs(a)),
    Rule(op.fabs(op.fneg(a)), op.fabs(a)),
    Rule(op.fabs(op.fsat(a)), op.fsat(a)),
    Rule(op.fabs(op.fmul(a, a)), op.fmul(a, a)),
    Rule(op.fabs(op.fexp2(a)), op.fexp2(a)),
    Rule(op.fsign(op.fsign(a)), op.fsign(a)),
    Rule(op.fmul(op.fabs(a), op.fabs(a)), op.fmul(a, a)),
    Rule(op.fmul(op.fabs(a), op.fabs(b)), op.fabs(op.fmul(a, b))),
    Rule(op.fmul(op.fsign(a), op.fabs(a)), a),
    Rule(op.fmul(op.fneg(a), op.fneg(b)), op.fmul(a, b)),
    Rule(op.fmul(op.fneg(a), K), op.fmul(a, op.fneg(K))),
    Rule(op.fneg(op.fmul(a, K)), op.fmul(a, op.fneg(K))),
    Rule(op.fneg(op.fmul(op.fneg(a), b)), op.fmul(a, b)),
    Rule(op.fdiv(op.fneg(a), op.fneg(b)), op.fdiv(a, b)),
    Rule(op.fdiv(op.fneg(a), K), op.fdiv(a, op.fneg(K))),
    Rule(op.fneg(op.fdiv(a, K)), op.fdiv(a, op.fneg(K))),
    Rule(op.fneg(op.fdiv(K, a)), op.fdiv(op.fneg(K), a)),
    Rule(op.fneg(op.fsub(a, b)), op.fsub(b, a), loses="sz"),
    Rule(op.fneg(op.fadd(a, K)), op.fsub(op.fneg(K), a), loses="sz"),
    Rule(op.fcos(op.fneg(a)), op.fcos(a)),
    Rule(op.fcos(op.fabs(a)), op.fcos(a)),
)

_SUMS = (
    Rule(op.fadd(a, -0.0), a),
    Rule(op.fadd(a, 0.0), a, loses="sz"),
    Rule(op.fsub(-0.0, a), op.fneg(a)),
    Rule(op.fsub(0.0, a), op.fneg(a), loses="sz"),
    Rule(op.fsub(a, a), 0, loses="inf nan"),
    Rule(op.fsub(a, K), op.fadd(a, op.fneg(K))),
    Rule(op.fadd(a, op.fneg(b)), op.fsub(a, b)),
    Rule(op.fsub(a, op.fneg(b)), op.fadd(a, b)),
    Rule(op.fadd(a, op.fmul(op.fneg(b), c)), op.fsub(a, op.fmul(b, c))),
    Rule(op.fsub(a, op.ffloor(a)), op.ffract(a)),
)

_PRODUCTS = (
    Rule(op.fmul(a, 1), a),
    Rule(op.fmul(a, -1), op.fneg(a)),
    Rule(op.fmul(a, 0), 0, loses="sz inf nan"),
    Rule(op.fdiv(a, 1), a),
    Rule(op.fdiv(a, -1), op.fneg(a)),
    Rule(op.fdiv(1, a), op.frcp(a)),
    Rule(op.fmul(op.fmul(a, K), L), op.fmul(a, op.fmul(K, L)), when=_is_moderate(op.fmul(K, L)), inexact=True),
    Rule(op.fmul(op.fdiv(a, K), L), op.fmul(a, op.fdiv(L, K)), when=_is_moderate(op.fdiv(L, K)), inexact=True),
    Rule(op.fdiv(op.fmul(a, K), L), op.fmul(a, op.fdiv(K, L)), when=_is_moderate(op.fdiv(K, L)), inexact=True),
    Rule(op.frcp(op.fsqrt(a)), op.frsq(a), inexact=True),
    Rule(op.fpow(a, 1), a),
    Rule(op.fpow(a, 2), op.fmul(a, a), inexact=True),
    Rule(op.fpow(2, a), op.fexp2(a), inexact=True),
    *(
        rule
        for mad in (op.ffma, op.ffma_weak, op.fmad)
        for rule in (
            Rule(mad(a, 0, b), b, loses="sz inf nan"),
            Rule(mad(a, 1, b), op.fadd(a, b)),
            Rule(mad(a, -1, b), op.fsub(b, a)),
            Rule(mad(a, b, 0), op.fmul(a, b), loses="sz"),
            Rule(mad(op.fneg(a), op.fneg(b), c), mad(a, b, c)),
            Rule(mad(op.fneg(a), K, b), mad(a, op.fneg(K), b)),
        )
    ),
    Rule(op.flrp(a, b, 0), a, loses="sz inf nan"),
    Rule(op.flrp(a, b, 1), b, loses="sz inf nan"),
    Rule(op.flrp(0, a, b), op.fmul(a, b), loses="sz inf nan"),
)

_BOUNDS = (
    *(
        rule
        for one in (op.fmin, op.fmax)
        for rule in (
            Rule(one(a, a), a),
            Rule(one(one(a, b), a), one(a, b)),
            Rule(one(one(a, K), L), one(a, one(K, L))),
        )
    ),
    Rule(op.fmax(a, op.fneg(a)), op.fabs(a)),
    Rule(op.fmax(op.fneg(a), op.fneg(b)), op.fneg(op.fmin(a, b))),
    Rule(op.fmin(op.fneg(a), op.fneg(b)), op.fneg(op.fmax(a, b))),
    Rule(op.fmin(op.fmax(a, 0), 1), op.fsat(a)),
    Rule(op.fmax(op.fmin(a, 1), 0), op.fsat(a), loses="nan"),
    Rule(op.fsat(op.fsat(a)), op.fsat(a)),
    Rule(op.fsat(op.fmax(a, 0)), op.fsat(a)),
    Rule(op.fmax(op.fsat(a), 0), op.fsat(a)),
    Rule(op.fmin(op.fsat(a), 1), op.fsat(a)),
    Rule(op.fmax(op.fabs(a), 0), op.fabs(a), loses="nan"),
)

_ROUNDINGS = (op.ffloor, op.fceil, op.ftrunc, op.fround_even)
_WHOLE_NUMBERS = (
    *(Rule(whole(whole(a)), whole(a)) for whole in _ROUNDINGS),
    *(Rule(op.ftrunc(whole(a)), whole(a)) for whole in (op.ffloor, op.fceil, op.fround_even)),
)

# `fmad` rounds its product, so these change no result.
_FUSIONS = (
    Rule(op.fadd(op.fmul(a, b), c), op.fmad(a, b, c), late=True),
    Rule(op.fsub(c, op.fmul(a, K)), op.fmad(a, op.fneg(K), c), late=True),
)

RULES = (*_SIGNS, *_SUMS, *_PRODUCTS, *_BOUNDS, *_WHOLE_NUMBERS, *_FUSIONS)
