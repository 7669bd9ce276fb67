"""Lines that differ only in a number or a name share one parse.

Each `Blank` finds such a part, and puts a fixed stand-in there for Lark. Then it puts the real one into what Lark made.
It takes only parts that the grammar is sure to read the same way. Any other line goes to Lark as it is.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from nirkit.core.patterns import LazyPattern
from nirkit.core.text import syntax

Found = re.Match[str]


class Blank(NamedTuple):
    hint: str  # only lines with this in them are tried
    pattern: re.Pattern[str]
    blanked: Callable[[Found], str]
    fill: Callable[[syntax.Statement, Found], syntax.Statement | None]


def _fill_label(model: syntax.Statement, found: Found) -> syntax.Statement | None:
    return syntax.Block(found["label"], model.divergent) if isinstance(model, syntax.Block) else None


def _fill_phi(model: syntax.Statement, found: Found) -> syntax.Statement | None:
    labels = tuple(re.findall(r"\b(b\d+): %", found[0]))
    return model._replace(labels=labels) if isinstance(model, syntax.Phi) and len(model.labels) == len(labels) else None


def _fill_constant(model: syntax.Statement, found: Found) -> syntax.Statement | None:
    values = tuple([int(word, 16) for word in found["bits"].split(", ")])
    fits = isinstance(model, syntax.Const) and not max(values) >> model.bits
    return syntax.Const(model.result, model.bits, values) if fits and isinstance(model, syntax.Const) else None


def _fill_deref(model: syntax.Statement, found: Found) -> syntax.Statement | None:
    if not isinstance(model, syntax.Deref):
        return None
    step = int(found["index"]) if found["index"] else found["variable"] or found["member"] or model.step
    return syntax.Deref(*model[:3], step, model.modes, model.precision, found["type"], *model[7:])


def _blank_deref(found: Found) -> str:
    if found["variable"] or found["member"]:
        link = "deref_var &v" if found["variable"] else "deref_struct &%_->m"
    else:
        link = "deref_array &(*%_)[0]" if found["index"] else found["other"] or "deref_cast (t *)%_"
    return f"{found['result']}{link} ({found['mode']}t){found['rest']}"


_NAME = r"[\w#@.\[\]]+"
_DEREF = (
    rf"(?P<result>[^=]*= )(?:deref_var &(?P<variable>{_NAME})|deref_struct &%_->(?P<member>{_NAME})"
    rf"|deref_array &\(\*%_\)\[(?P<index>\d{{1,9}})\]|(?P<other>deref_array &\(\*%_\)\[%_\])"
    rf"|deref_cast \({_NAME} \*\)%_)"
    rf" \((?P<mode>\w+ (?:highp |mediump |lowp )?)(?P<type>{_NAME})\)"
    r"(?P<rest>(?:  \([\w=, ]+\))?)(?:  // &(?!.*pass_flags).*)?"
)
_CONSTANT = (
    r"(?P<result>[^=]*\d +%_ = )load_const \((?P<bits>0x[0-9a-f]+(?:, 0x[0-9a-f]+)*)(?: = [^(),]*)?\)(?: = \([^()]*\))*"
)

BLANKS = (
    Blank("= deref_", LazyPattern(_DEREF), _blank_deref, _fill_deref),
    Blank(
        "load_const",
        LazyPattern(_CONSTANT),
        lambda found: f"{found['result']}load_const (0x0{', 0x0' * found['bits'].count(',')})",
        _fill_constant,
    ),
    Blank(
        "block b",
        LazyPattern(r"(?P<mark>(?:con |div )?)block (?P<label>b\d+):(?: *// preds:.*)?"),
        lambda found: f"{found['mark']}block b0:",
        _fill_label,
    ),
    Blank(
        "= phi b",
        LazyPattern(r"[^=]*= phi b\d+: %[^/]*"),
        lambda found: re.sub(r"\bb\d+: %", "b0: %", found[0]),
        _fill_phi,
    ),
)
