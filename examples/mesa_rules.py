"""Rules in the language of Mesa's nir_opt_algebraic.py. One is wrong: `nir-prove examples/mesa_rules.py`."""

import nir_algebraic

a, b = "a", "b"

optimizations = [
    (("umod", a, "#b(is_pos_power_of_two)"), ("iand", a, ("isub", b, 1))),
    (("idiv", a, "#b(is_pos_power_of_two)"), ("ishr", a, ("find_lsb", b))),
    (("fadd(nsz)", a, 0.0), a),
    (("~fadd", ("fmul", a, b), a), ("fmul", a, ("fadd", b, 1.0))),
    (("isub", a, b), ("iadd", a, ("ineg", b)), "options->lower_isub"),
]

print(nir_algebraic.AlgebraicPass("example_algebraic", optimizations).render())
