"""Reads Mesa's algebraic rule files, such as nir_opt_algebraic.py and those of the drivers."""

from __future__ import annotations

import nirkit
from nirkit import Operations, RuleReader, hookimpl


def _read(path: str, operations: Operations) -> nirkit.RuleFile:
    from nirkit.plugins.mesa_rules.reader import read_rule_file  # would add a third to a short run

    return read_rule_file(path, operations)


@hookimpl
def nirkit_readers() -> tuple[RuleReader, ...]:
    return (RuleReader("mesa-rules", _read),)
