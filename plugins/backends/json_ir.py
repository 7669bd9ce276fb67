"""The `json` backend. docs/backends.md describes the format."""

from __future__ import annotations

import json
from typing import Any

from nirkit import (
    Alu,
    Block,
    Body,
    Call,
    Const,
    ControlFlow,
    Deref,
    Function,
    If,
    Instr,
    IntrinsicCall,
    Jump,
    Loop,
    Node,
    Phi,
    PhiSource,
    Shader,
    Tex,
    Type,
    Use,
    Variable,
    current_limits,
)
from nirkit.core.ir.printer import header_lines, qualifier_words, spelt_initializer

FORMAT_VERSION = 1  # grows when a key goes or changes its meaning, but not for a new key
Json = dict[str, Any]


def json_text(shader: Shader, indent: int) -> str:
    current_limits()  # which makes room on the stack for the nesting
    variables = [*shader.variables, *(variable for function in shader.functions for variable in function.locals)]
    ids: dict[object, int] = {item: n for items in (variables, shader.functions) for n, item in enumerate(items)}
    document: Json = {
        "format": "nirkit-ir",
        "version": FORMAT_VERSION,
        "stage": shader.stage,
        "header": header_lines(shader),
        "structs": {
            name: [{"name": member.name, "type": member.type.name} for member in struct.members or ()]
            for name, struct in shader.declared_structs.items()
        },
        "variables": [_variable(variable, ids) for variable in shader.variables],
        "functions": [_FunctionWriter(function, ids).function() for function in shader.functions],
    }
    derefs = (deref for function in shader.functions for deref in function.instructions_of(Deref))
    layouts: Json = {}
    for type in (*(variable.type for variable in variables), *(deref.type for deref in derefs)):
        _add_layouts(type, layouts)
    if layouts:
        document["layouts"] = layouts
    return json.dumps(document, indent=indent or None) + "\n"


def _type(type: Type) -> Json:
    """Its name, and what is known beyond that of each array in it, outermost first."""
    facts: dict[str, list[object]] = {
        "strides": [array.stride for array in type.arrays],
        "spec_lengths": [array.spec_length and str(array.spec_length) for array in type.arrays],
    }
    return {"type": type.name} | {key: values for key, values in facts.items() if any(values)}


def _add_layouts(type: Type, layouts: Json) -> None:
    struct = type.innermost
    if struct.members is None or struct.name in layouts:
        return
    members = [
        member._asdict()
        | _type(member.type)
        | {"access": sorted(member.access), "location": member.location and str(member.location)}
        for member in struct.members
    ]
    layouts[struct.name] = {"block": struct.is_block, "members": members}
    for member in struct.members:
        _add_layouts(member.type, layouts)


def _variable(variable: Variable, ids: dict[object, int]) -> Json:
    facts = {name: getattr(variable, name) for name in ("descriptor_set", "attachment", "blend_index", "stream")}
    facts["feedback"] = variable.feedback and variable.feedback._asdict()
    facts["decorations"] = variable.decorations or None
    initializer = spelt_initializer(variable.initial)
    return {
        "id": ids[variable],
        **_type(variable.type),
        "name": variable.name,
        "mode": variable.mode,
        "flags": variable.flags,
        "interpolation": variable.interpolation,
        "qualifiers": qualifier_words(variable),
        "location": variable.placement and str(variable.placement),
        "compact": variable.compact,
        "declared": variable.declared,
        "initializer": {"variable": ids[initializer]} if isinstance(initializer, Variable) else initializer,
        **{name: fact for name, fact in facts.items() if fact is not None},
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
                return "intrinsic", {"indices": instr.typed_indices.spellings(), "comment": instr.comment}
            case Deref():
                return "deref", {"modes": instr.modes, **_type(instr.type), **self._step(instr)}
            case Tex():
                settings = instr.settings.items()
                return "tex", {"type": instr.result_type, "source_kinds": instr.kinds, "attributes": settings}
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
