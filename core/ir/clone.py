"""Copying instructions, control flow, function bodies and shaders."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy as shallow_copy

from nirkit.core.ir.control import Block, Body, If, Loop
from nirkit.core.ir.fragment import Fragment, extract_body
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Call, Deref, Jump, Phi
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.variable import Variable


def _bare_copy(instr: Instr) -> Instr:
    """A copy with no sources, in no block."""
    copy = object.__new__(type(instr))
    Instr.__init__(copy, instr.opcode, instr.bits, instr.components)
    copy.name, copy.line, copy.divergent, copy.debug = instr.name, instr.line, instr.divergent, instr.debug
    for field in instr.__slots__:  # those that its own class adds
        setattr(copy, field, getattr(instr, field))
    return copy


def clone_instr(instr: Instr, remap: Callable[[Instr], Instr] = lambda value: value) -> Instr:
    """A copy of an instruction other than a phi, to insert somewhere. It reads `remap` of each source."""
    copy = _bare_copy(instr)
    copy.sources = [Use(copy, remap(use.value), use.swizzle) for use in instr.sources]
    if hasattr(instr, "block") and (lineage := instr.function.shader._lineage) is not None:
        lineage.append(("copy", instr, copy))
    return copy


class Cloner:
    """Copies control flow for use in `function`.

    The four maps go from originals to copies. Whatever a map lacks is shared with the original.
    An instruction that is in `values` beforehand is not copied: its uses read the value given.
    """

    def __init__(self, function: Function) -> None:
        self.function = function
        self.values: dict[Instr, Instr] = {}
        self.blocks: dict[Block, Block] = {}
        self.variables: dict[Variable, Variable] = {}
        self.functions: dict[Function, Function] = {}

    def copy_variables(self, variables: Iterable[Variable]) -> list[Variable]:
        copies = {variable: shallow_copy(variable) for variable in variables}
        self.variables |= copies
        for copy in copies.values():
            if isinstance(copy.initial, Variable):
                copy.initial = self.variables.get(copy.initial, copy.initial)
        return list(copies.values())

    def copy_body(self, original: Body) -> Fragment:
        """Copy a body. A jump out of it brings no phi sources along: see `Fragment.insert`."""
        result = Body(self.function)
        copied: list[tuple[Instr, Instr]] = []
        ifs: list[If] = []
        pending = [(original, result)]
        while pending:
            source, target = pending.pop()
            for node in source:
                if isinstance(node, Block):
                    if isinstance(node.prev, Block):
                        target.append(None)
                    self._copy_block(node, target.last, copied)
                    continue
                twin: If | Loop
                if isinstance(node, If):
                    twin = If(self.function, node.condition.value, node.hint)
                    ifs.append(twin)
                else:
                    assert isinstance(node, Loop)
                    twin = Loop(self.function, node.hint)
                    twin.continue_body = Body(self.function, twin) if node.continue_body else None
                twin.line, twin.divergent = node.line, node.divergent
                target.append(twin)
                pending += zip(node.bodies, twin.bodies)
        # Sources are filled in last, since phis and broken SSA refer to values that come later.
        for instr, copy in copied:
            self._copy_references(instr, copy)
        for twin in ifs:
            twin.condition.set(self.values.get(twin.condition.value, twin.condition.value))
        if (lineage := self.function.shader._lineage) is not None:
            copies = dict(copied)
            for instr in original.instructions():
                lineage.append(("copy" if instr in copies else "replacement", instr, self.values[instr]))
        return Fragment(result)

    def take_body(self, original: Body) -> Fragment:
        """As `copy_body`, for a body that is about to be dropped. It may be moved instead, which is much quicker.

        `variables` and `functions` must be empty, and the maps gain nothing that can be relied on.
        """
        if self.function.shader._lineage is not None:  # a history follows copies
            return self.copy_body(original)
        for instr, value in self.values.items():
            instr.replace_with(value)
        fragment = extract_body(original)
        for node in fragment.body.walk():
            node.function = self.function
        return fragment

    def _copy_block(self, block: Block, target: Block, copied: list[tuple[Instr, Instr]]) -> None:
        self.blocks[block] = target
        target.line, target.label, target.divergent = block.line, block.label, block.divergent
        for instr in block.snapshot():
            if instr not in self.values:
                self.values[instr] = copy = target.insert(_bare_copy(instr))
                copied.append((instr, copy))

    def _copy_references(self, instr: Instr, copy: Instr) -> None:
        values, blocks = self.values, self.blocks
        if isinstance(instr, Phi) and isinstance(copy, Phi):
            for source in instr.sources:
                copy.set_source(blocks.get(source.block, source.block), values.get(source.value, source.value))
            return
        copy.sources = [Use(copy, values.get(use.value, use.value), use.swizzle) for use in instr.sources]
        if isinstance(copy, Deref) and copy.variable:
            copy.variable = self.variables.get(copy.variable, copy.variable)
        elif isinstance(copy, Call) and copy.callee:
            copy.callee = self.functions.get(copy.callee, copy.callee)
        elif isinstance(copy, Jump):
            copy.targets = tuple(blocks[target] for target in copy.targets)


def _declare_like(function: Function, shader: Shader, name: str) -> Function:
    copy = shader.add_function(name, function.parameters, function.attributes, has_body=function.has_body)
    copy.structured, copy.shows_divergence = function.structured, function.shows_divergence
    copy.line, copy.body_lines, copy.end.label = function.line, function.body_lines, function.end.label
    return copy


def _fill(function: Function, cloner: Cloner) -> None:
    copy = cloner.function
    cloner.blocks[function.end] = copy.end
    copy.locals = cloner.copy_variables(function.locals)
    copy.body = cloner.copy_body(function.body).body
    copy.preamble = function.preamble and cloner.functions.get(function.preamble, function.preamble)


def clone_function(function: Function, name: str) -> Function:
    """Add a copy of a function to its shader. The copy has its own locals, and is not an entry point."""
    copy = _declare_like(function, function.shader, name)
    copy.attributes = tuple(word for word in copy.attributes if word != "entrypoint")
    _fill(function, Cloner(copy))
    return copy


def clone_shader(shader: Shader) -> Shader:
    """A copy that shares nothing that can be edited."""
    copy = Shader(shader.stage, shader.operations)
    copy._header, copy.source = list(shader._header), shader.source
    copy.declared_structs = dict(shader.declared_structs)
    functions = {function: _declare_like(function, copy, function.name) for function in shader.functions}
    variables = Cloner(Function(copy, ""))
    copy.variables = variables.copy_variables(shader.variables)
    for function, twin in functions.items():
        cloner = Cloner(twin)
        cloner.variables, cloner.functions = variables.variables, functions
        _fill(function, cloner)
    return copy
