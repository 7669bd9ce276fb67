"""From Lark's exception to a message that says what was expected."""

from __future__ import annotations

import re

from lark import Lark, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from nirkit.core.registry import did_you_mean, nearest
from nirkit.core.text import syntax

_TERMINALS = {
    "$END": "the end of the line",
    "OPERAND": "a value such as %1",
    "VALUE": "a value such as %1",
    "SHAPE": "a size such as 32x4",
    "LITERAL": "a number",
    "INTEGER": "a number",
    "INDEX": "an index such as base=0",
    "OPCODE": "an opcode",
    "CHAIN": "a variable",
    "INTRINSIC_NAME": "an intrinsic's name",
    "REGISTER_SHAPE": "a size such as vec4 32",
    "REGISTER_DECLARATOR": "a register such as r0",
    "TYPED_PARAMETER": "a parameter such as 'in float'",
    "INTRINSIC": "an @intrinsic",
    "LABEL": "a block's label",
    "VARIABLE": "&variable",
    "MEMBER": "->member",
    "CAST_TYPE": "(type *)",
    "TEX_KIND": "a kind of source such as (coord)",
    "TYPE_NAME": "a type and a name",
    "LOCATION": "a location such as (VARYING_SLOT_VAR0.xy, 0, 0)",
    "PARAMETER": "a size such as 32x4",
}
_KEYWORDS = ("decl_var", "decl_function", "impl", "block", "loop", "call", "break", "continue", "return", "halt")
_OPERATIONS = ("load_const", "phi", "deref_var", "deref_array", "deref_struct", "deref_cast", "deref_ptr_as_array")


def explain(fault: UnexpectedInput, line: str, parser: Lark) -> syntax.Malformed:
    """A message for a syntax fault, and the columns that it is about."""
    at_end = isinstance(fault, UnexpectedToken) and fault.token.type == "$END"
    start = len(line) if at_end else fault.pos_in_stream or 0
    word = re.match(r"[%@]?\w+|.?", line[start:])
    found = word[0] if word else ""
    shown = f"'{found[:40]}'" if found.isprintable() else f"the character U+{ord(found[0]):04X}"
    if start == 0 or line[:start].isalpha():
        first = re.match(r"\w+|.?", line)
        if first and (start == 0 or len(first[0]) > start):
            shown = shown if start == 0 else f"'{first[0][:40]}'"
            meant = nearest(first[0], _KEYWORDS)
            message = f"expected an instruction or a declaration, found {shown}{did_you_mean(meant)}"
            return syntax.Malformed(message, 0, first.end(), meant)
    # Any word can be an opcode, so a misspelt keyword trips the parser only at what follows it.
    opcode = re.search(r"= *([a-z]\w*) *$", line[:start])
    names_block = re.match(r"\w+: *%", line[start:])  # only a phi does; "phi" is too short for `nearest`
    if opcode and opcode[1] not in _OPERATIONS and (meant := "phi" if names_block else nearest(opcode[1], _OPERATIONS)):
        return syntax.Malformed(f"unknown operation '{opcode[1]}'{did_you_mean(meant)}", *opcode.span(1), meant)
    names = fault.allowed if isinstance(fault, UnexpectedCharacters) else getattr(fault, "accepts", None) or ()
    literals = {
        terminal.name: terminal.pattern.value for terminal in parser.terminals if terminal.pattern.type == "str"
    }
    choices = {
        _TERMINALS.get(name) or f"'{literals[name]}'" for name in names if name in _TERMINALS or name in literals
    }
    if "OPCODE" in names:
        choices = {"an opcode", "an @intrinsic"}
    expected = " or ".join(sorted(choices)) or "something else"
    message = f"expected {expected}, found {'the end of the line' if at_end else shown}"
    return syntax.Malformed(message, start, start + len(found))
