"""Checking algebraic rules, with Z3 and by testing. Both answer the questions that `obligations` puts."""
