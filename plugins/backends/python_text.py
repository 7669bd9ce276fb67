"""Pieces of Python source."""

from __future__ import annotations


def literal(value: object) -> str:
    """As `repr`, but with double quotes where that changes nothing else."""
    text = repr(value)
    return text if '"' in text or "\\" in text else text.replace("'", '"')


def arguments(*positional: str | None, **keywords: object) -> str:
    """An argument list, without those that are None."""
    given = [*positional, *(f"{name}={value}" for name, value in keywords.items() if value is not None)]
    return ", ".join(text for text in given if text is not None)
