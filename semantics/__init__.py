"""What a shader does: its interface, the interpreter, comparison, proofs of rules, and reduction."""
