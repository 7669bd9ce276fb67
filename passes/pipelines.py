"""The named pipelines."""

from __future__ import annotations

from nirkit import NamedPipeline

_PREPARE = "dead-functions,inline,regs-to-ssa,copy-prop,simplify-derefs,globals-to-locals"
_VARIABLES = "simplify-derefs,lower-var-copies{temporaries-only},vars-to-ssa"
_VALUES = "copy-prop,remove-phis,constant-fold,undef,dce,dead-variables,cse,algebraic,shrink-vectors"
_MEMORY = "widen-accesses,forward-memory,forward-copies,constant-tables,dead-writes,merge-stores"
_CONTROL = "dead-cf,simplify-loops,simplify-ifs,hoist,peephole-select,licm"
_FUSION = "fixpoint(algebraic{late},copy-prop,cse,dce)"

PIPELINES = (
    NamedPipeline(
        "default",
        # A long chain of facts that each reveal the next can outlast any number of rounds, which is no fault.
        f"{_PREPARE},fixpoint{{at-most=64}}({_VARIABLES},{_VALUES},{_MEMORY},{_CONTROL}),{_FUSION}",
        "Inline everything, bring locals into SSA, and simplify until nothing changes.",
    ),
)
