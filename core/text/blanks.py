"""Lines that differ only in a number or a name share one parse.

Each `Blank` finds such a part, and puts a fixed stand-in there for Lark. Then it puts the real one into what Lark made.
It takes only parts that the grammar is sure to read the same way. Any other line goes to Lark as it is.
`tests/core/text/test_blanks.py` holds the two ways to the same result.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from nirkit.core.text import syntax
from nirkit.core.values.header import read_field
from nirkit.core.values.slots import Location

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


def _fill_alu(model: syntax.Statement, found: Found) -> syntax.Statement | None:
    if not (isinstance(model, syntax.Alu) and type(model.operands[0]) is syntax.Operand):  # a dialect has its own
        return None
    result = syntax.Result(model.result.bits, int(found["components"] or 1), model.result.divergent, "")
    operands = tuple([syntax.operand(text) for text in found["operands"].split(", ")])
    return syntax.Alu(result, found["opcode"], operands, model.flags)


def _blank_alu(found: Found) -> str:
    return f"{found['bits']} %_ = op %_{', %_' * found['operands'].count(',')}{found['flags']}"


def _fill_field(model: syntax.Statement, found: Found) -> syntax.Statement | None:
    return syntax.Header(read_field(found[0])) if isinstance(model, syntax.Header) else None


def _fill_variable(model: syntax.Statement, found: Found) -> syntax.Statement | None:
    if not (isinstance(model, syntax.Variable) and model.name == "v" and model.type == "float"):
        return None
    location = Location.read(found["location"]) if found["location"] else None
    return syntax.Variable(*model[:4], found["type"], found["name"], location)


_NAME = r"[\w#@.\[\]]+"
_DEREF = (
    rf"(?P<result>[^=]*= )(?:deref_var &(?P<variable>{_NAME})|deref_struct &%_->(?P<member>{_NAME})"
    rf"|deref_array &\(\*%_\)\[(?P<index>\d{{1,9}})\]|(?P<other>deref_array &\(\*%_\)\[%_\])"
    rf"|deref_cast \({_NAME} \*\)%_)"
    rf" \((?P<mode>[a-z]\w* (?:highp |mediump |lowp )?)(?P<type>{_NAME})\)"
    r"(?P<rest>(?:  \([\w=, ]+\))?)"
)
_CONSTANT = (
    r"(?P<result>[^=]*\d +%_ = )load_const \((?P<bits>0x[0-9a-f]+(?:, 0x[0-9a-f]+)*)(?: = [^(),]*)?\)(?: = \([^()]*\))*"
)

_ALU = (
    r"(?P<bits>(?:con |div )?\d+)(?:x(?P<components>[2-5]))? %_ = "
    r"(?P<opcode>(?!phi |undefined|load_const|deref_)[a-z]\w*) "
    r"(?P<operands>%_(?:\.[xyzw]+)?(?:, %_(?:\.[xyzw]+)?)*)(?P<flags>(?: //.*)?)"
)
# In lower case, only a built-in type is sure not to be taken for a qualifier.
_VARIABLE = (
    r"(?P<storage>decl_var [a-z_ ]*INTERP_\w+ (?:none|restrict|readonly)(?: highp| mediump| lowp)?) "
    r"(?P<type>(?:[A-Z_]\w*|[biud]?(?:vec|mat)\d|float|u?int|bool)(?:\[\d*\])*) (?P<name>[\w#@.]+)"
    r"(?: \((?P<location>[\w~.]+, \d{1,9}, \d{1,9})\))?"
)

BLANKS = (
    Blank("= deref_", re.compile(_DEREF), _blank_deref, _fill_deref),
    Blank(
        "load_const",
        re.compile(_CONSTANT),
        lambda found: f"{found['result']}load_const (0x0{', 0x0' * found['bits'].count(',')})",
        _fill_constant,
    ),
    Blank("%_ = ", re.compile(_ALU), _blank_alu, _fill_alu),
    Blank("decl_var ", re.compile(_VARIABLE), lambda found: f"{found['storage']} float v", _fill_variable),
    Blank("source_", re.compile(r"source_\w+: \{[\w, ]*\}"), lambda _: "source_hash: 0", _fill_field),
    Blank(
        "block b",
        re.compile(r"(?P<mark>(?:con |div )?)block (?P<label>b\d+):(?: *// preds:.*)?"),
        lambda found: f"{found['mark']}block b0:",
        _fill_label,
    ),
    Blank(
        "= phi b",
        re.compile(r"[^=]*= phi b\d+: %[^/]*"),
        lambda found: re.sub(r"\bb\d+: %", "b0: %", found[0]),
        _fill_phi,
    ),
)
