"""The hooks that a plugin may implement. Each returns values, and none takes arguments."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pluggy

from nirkit.core.analysis.validator import Check
from nirkit.core.ops.alu import AluOp
from nirkit.core.ops.intrinsic import Intrinsic
from nirkit.core.ops.texture import TexOp
from nirkit.core.pipeline.declare import Annotator, Backend, NamedPipeline, Pass, RuleReader
from nirkit.core.readers import Dialect, Reader

if TYPE_CHECKING:
    from nirkit.core.rules.rule import Rule
    from nirkit.semantics.lowering.meaning import Driver, Meaning

PROJECT = "nirkit"  # also the group of entry points
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def nirkit_passes() -> Iterable[Pass]:
    """Passes, made with `function_pass` or `shader_pass`."""
    return ()


@hookspec
def nirkit_pipelines() -> Iterable[NamedPipeline]:
    """Pipelines that can be named wherever a pass can."""
    return ()


@hookspec
def nirkit_readers() -> Iterable[Reader | Dialect | RuleReader]:
    """File formats, and other syntaxes of NIR. Every command and `parse` take what these read."""
    return ()


@hookspec
def nirkit_backends() -> Iterable[Backend]:
    """Backends for `--emit`, made with `backend`."""
    return ()


@hookspec
def nirkit_operations() -> Iterable[AluOp | Intrinsic | TexOp]:
    """Opcodes, intrinsics and texture operations."""
    return ()


@hookspec
def nirkit_meanings() -> Iterable[Meaning | Driver]:
    """What operations do, made with `meaning`, and what holds in a driver's logs. Runs and proofs go by these."""
    return ()


@hookspec
def nirkit_rules() -> Iterable[Rule]:
    """Rules for the `algebraic` pass. They are tried before the bundled ones, and `nir-prove` checks them."""
    return ()


@hookspec
def nirkit_checks() -> Iterable[Check]:
    """Further validation: functions from a shader to its faults, run on input and after each pass."""
    return ()


@hookspec
def nirkit_analyses() -> Iterable[Annotator]:
    """Analyses for `--annotate` and for editors' inlay hints, made with `annotator`."""
    return ()
