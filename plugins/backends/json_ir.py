"""The `json` backend. docs/backends.md describes the format."""

from __future__ import annotations

import json
from typing import Any

from nirkit.core.ir.control import Block, Body, If, Loop, Node
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import ControlFlow
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, Jump, Phi, PhiSource
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.variable import Variable
from nirkit.core.limits import current_limits

FORMAT_VERSION = 1  # grows when a key goes or changes its meaning, but not for a new key
Json = dict[str, Any]


def json_text(shader: Shader, indent: int) -> str:
    current_limits()  # which makes room on the stack for the nesting
    variables = [*shader.variables, *(variable for function in shader.functions for variable in function.locals)]
    ids: dict[object, int] = {item: n for items in (variables, shader.functions) for n, item in enumerate(items)}
    document = {
        "format": "nirkit-ir",
        "version": FORMAT_VERSION,
        "stage": shader.stage,
        "header": shader.header,
        "structs": {
            name: [{"name": member, "type": type.name} for member, type in members]
            for name, members in shader.structs.items()
        },
        "variables": [_variable(variable, ids) for variable in shader.variables],
        "functions": [_FunctionWriter(function, ids).function() for function in shader.functions],
    }
    return json.dumps(document, indent=indent or None) + "\n"


def _variable(variable: Variable, ids: dict[object, int]) -> Json:
    fields = ("name", "mode", "flags", "interpolation", "qualifiers", "location", "compact", "declared")
    initializer = variable.initializer
    return {
        "id": ids[variable],
        "type": variable.type.name,
        **{field: getattr(variable, field) for field in fields},
        "initializer": {"variable": ids[initializer]} if isinstance(initializer, Variable) else initializer,
    }


class _FunctionWriter:
    def __init__(self, function: Function, ids: dict[object, int]) -> None:
        self._function, self._ids = function, ids
        self._flow = function.analysis(ControlFlow)
        self._values = {value: n for n, value in enumerate(i for i in function.instructions() if i.components)}

    def function(self) -> Json:
        function = self._function
        return {
            "id": self._ids[function],
            "name": function.name,
            "parameters": [parameter._asdict() for parameter in function.parameters],
            "attributes": function.attributes,
            "preamble": self._ids.get(function.preamble),
            "structured": function.structured,
            "locals": [_variable(variable, self._ids) for variable in function.locals],
            "body": self._body(function.body) if function.has_body else None,
            "end_block": self._flow.position[function.end] if function.has_body else None,
        }

    def _body(self, body: Body) -> list[Json]:
        return [self._node(node) for node in body]

    def _divergence(self, item: Node | Instr) -> Json:
        return {"divergent": item.divergent} if self._function.shows_divergence else {}

    def _node(self, node: Node) -> Json:
        if isinstance(node, If):
            arms = {"then": self._body(node.then_body), "else": self._body(node.else_body)}
            return {"kind": "if", "condition": self._values[node.condition.value], "hint": node.hint, **arms}
        if isinstance(node, Loop):
            bodies = {"body": self._body(node.body), "continue": node.continue_body and self._body(node.continue_body)}
            return {"kind": "loop", "hint": node.hint, **self._divergence(node), **bodies}
        assert isinstance(node, Block)
        flow = self._flow
        return {
            "kind": "block",
            "id": flow.position[node],
            **self._divergence(node),
            "predecessors": [flow.position[block] for block in flow.predecessors[node]],
            "successors": [flow.position[block] for block in flow.successors[node]],
            "instructions": [self._instruction(instr) for instr in node],
        }

    def _source(self, use: Use) -> Json:
        source: Json = {"value": self._values[use.value]}
        if isinstance(use, PhiSource):
            source["predecessor"] = self._flow.position[use.predecessor]
        return source | ({"swizzle": use.swizzle} if use.swizzle else {})

    def _instruction(self, instr: Instr) -> Json:
        kind, details = self._details(instr)
        result = None
        if instr.components:
            size = {"bits": instr.bits, "components": instr.components}
            result = {"id": self._values[instr], **size, **self._divergence(instr)}
        return {
            "kind": kind,
            "opcode": instr.opcode,
            "result": result,
            "sources": [self._source(use) for use in instr.sources],
            **details,
            "line": instr.line or None,
            **({"debug": instr.debug._asdict()} if instr.debug else {}),
        }

    def _details(self, instr: Instr) -> tuple[str, Json]:
        match instr:
            case Alu():
                return "alu", {"flags": sorted(instr.flags)}
            case Const():  # as text, since many readers of JSON round a 64-bit number
                return "const", {"values": [hex(value) for value in instr.values]}
            case IntrinsicCall():
                return "intrinsic", {"indices": dict(instr.indices), "comment": instr.comment}
            case Deref():
                return "deref", {"modes": instr.modes, "type": instr.type.name, **self._step(instr)}
            case Tex():
                return "tex", {"type": instr.result_type, "source_kinds": instr.kinds, "attributes": instr.attributes}
            case Call():
                return "call", {"callee": self._ids.get(instr.callee), "indirect": instr.indirect}
            case Jump():
                return "jump", {"targets": [self._flow.position[block] for block in instr.targets]}
        return "phi" if isinstance(instr, Phi) else "undefined", {}

    def _step(self, deref: Deref) -> Json:
        step: Json = {"step": deref.kind}
        if deref.kind == "var":
            step["variable"] = self._ids[deref.variable]
        elif deref.kind == "struct":
            step["member"] = deref.member
        elif deref.kind == "cast":
            step |= dict(zip(("ptr_stride", "align_mul", "align_offset"), deref.cast))
        elif deref.kind != "wildcard":
            step |= {"constant_index": deref.constant_index, "in_bounds": deref.in_bounds}
        return step
