"""An example nirkit plugin for an imaginary GPU."""

from collections.abc import Callable, Iterator

from nirkit import (
    AluOp,
    Backend,
    Fault,
    Intrinsic,
    IntrinsicCall,
    Meaning,
    NamedPipeline,
    Pass,
    Rule,
    Shader,
    hookimpl,
    op,
    variables,
)
from nirkit_acme.clamp import acme_clamp
from nirkit_acme.cost import acme_cost
from nirkit_acme.operations import ANDN, CLAMP, LARGEST_LIMIT, clamp_meaning


def limits_fit(shader: Shader) -> Iterator[Fault]:
    for func in shader.defined_functions():
        for instr in func.instructions_of(IntrinsicCall):
            if instr.op is CLAMP and instr.number("limit") > LARGEST_LIMIT:
                yield Fault("the limit of @clamp_acme must fit in 16 bits", instr)


@hookimpl
def nirkit_operations() -> list[AluOp | Intrinsic]:
    return [ANDN, CLAMP]


@hookimpl
def nirkit_meanings() -> list[Meaning]:
    return [clamp_meaning]


@hookimpl
def nirkit_rules() -> list[Rule]:
    a, b = variables("a b")
    return [Rule(op.iand(a, op.inot(b)), op(ANDN)(a, b), late=True)]


@hookimpl
def nirkit_passes() -> list[Pass]:
    return [acme_clamp]


@hookimpl
def nirkit_pipelines() -> list[NamedPipeline]:
    return [NamedPipeline("acme", "default,algebraic{late},acme-clamp,dce", "Optimize for the Acme GPU.")]


@hookimpl
def nirkit_backends() -> list[Backend]:
    return [acme_cost]


@hookimpl
def nirkit_checks() -> list[Callable[[Shader], Iterator[Fault]]]:
    return [limits_fit]
