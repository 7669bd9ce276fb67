"""The small language that shaders are lowered to. The interpreter and the symbolic evaluator know nothing else."""
