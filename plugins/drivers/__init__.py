"""What the operations of Mesa's drivers mean, and what their passes take for granted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nirkit import hookimpl

if TYPE_CHECKING:
    from nirkit import Driver, Meaning


@hookimpl
def nirkit_meanings() -> list[Meaning | Driver]:
    return []
