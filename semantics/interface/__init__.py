"""Where a shader meets the outside: at a slot and component, a binding and byte, or a system value.

Derefs and lowered intrinsics are two ways to reach one place. The interpreter and the symbolic evaluator both go by
what is here, and so agree on which.
"""
