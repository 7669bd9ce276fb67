<%!
    def docstring(text):
        return " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"')

    def parameter(index):
        if index.name == "write_mask":
            return "write_mask: int | None = None"
        is_number = isinstance(index.default, int) and isinstance(index.notation.read(index.default), int)
        kind = "int" if is_number else "object"  # a typed value, or its text
        return f"{index.name}: {kind} = {index.default!r}"
%>\
# Written by `nir-gen builder`. Change the operation's declaration, not this file.
# fmt: off
# ruff: noqa
"""A builder with a typed method for each opcode and intrinsic."""

from __future__ import annotations

from collections.abc import Iterable

% if extends:
from nirkit import Alu, Builder as _Base, Input, IntrinsicCall
% else:
from nirkit import Input
from nirkit.core.ir.builder import Builder as _Base
from nirkit import Alu
from nirkit import IntrinsicCall
% endif


class Builder(_Base):
    """Makes instructions and control flow: `Builder(before=instr).fadd(x, 1.0)`.

    Give it a function, to add to its end; `before` or `after` an instruction, `if` or loop; or `at` a cursor.
    """
% for op in table.opcodes:
<% sources = source_parameters(op) %>
    def ${method_name(op)}(self, ${"".join(f"{name}: Input, " for name in sources)}*, bits: int | None = None, components: int | None = None, flags: Iterable[str] | None = None) -> Alu:
        """${docstring(op.doc)}"""
        return self.alu(${", ".join([repr(op.name), *sources])}, bits=bits, components=components, flags=flags)
% endfor
% for op in table.intrinsics:
<%
    sources = source_parameters(op)
    sizes = ["bits", "components"] if op.result else []
    keywords = [*(f"{name}: int | None = None" for name in sizes), *map(parameter, op.indices)]
    parameters = ["self", *(f"{name}: Input" for name in sources), *(["*", *keywords] if keywords else [])]
    passed = [f"{name}={name}" for name in (*sizes, *(index.name for index in op.indices))]
%>
    def ${method_name(op)}(${", ".join(parameters)}) -> IntrinsicCall:
        """${docstring(op.doc)}"""
        return self.intrinsic(${", ".join([repr(op.name), *sources, *passed])})
% endfor
