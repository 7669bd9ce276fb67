"""Checking algebraic rules, with Z3 and by testing. Only `model` and `solver` import Z3."""
