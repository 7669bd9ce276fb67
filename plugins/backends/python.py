"""The `python` backend: a program that builds the shader again, instruction for instruction."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from nirkit import (
    Alu,
    Block,
    Catalog,
    Construct,
    ControlFlow,
    Function,
    If,
    Instr,
    IntrinsicCall,
    Jump,
    Loop,
    Parameter,
    Phi,
    PhiSource,
    Shader,
    Variable,
    render_template,
)
from nirkit.core.ir.printer import qualifier_words, spelt_initializer
from nirkit.plugins.backends.naming import Identifiers, local_names
from nirkit.plugins.backends.python_calls import BuilderCalls
from nirkit.plugins.backends.python_text import arguments, literal
from nirkit.plugins.backends.python_types import TypeTexts
from nirkit.plugins.generate import is_bundled, owner_of

# Python allows 20 nested blocks. Deeper control flow is entered through an `ExitStack`.
DEEPEST_WITH = 16
_IMPORTS = (
    "Builder", "Call", "Cursor", "DebugInfo", "Feedback", "Location", "Member", "Parameter", "Precision", "Shader",
    "SpecValue", "Variable",
    "array_type", "load_operations", "struct_type", "type_named", "unknown_alu_op", "unknown_intrinsic",
)  # fmt: skip


def python_program(shader: Shader, catalog: Catalog) -> str:
    return render_template(Path(__file__).with_name("python.py.mako"), shader=shader, p=Program(shader, catalog))


class Program:
    """The declarations of a shader, as Python expressions."""

    def __init__(self, shader: Shader, catalog: Catalog) -> None:
        self.shader, self.catalog = shader, catalog
        self.types = TypeTexts()
        identifiers = Identifiers()
        variables = [*shader.variables, *(variable for function in shader.functions for variable in function.locals)]
        self.names: dict[Variable | Function, str] = {item: identifiers.new(item.name, "_var") for item in variables}
        self.names |= {function: identifiers.new(function.name, "_func") for function in shader.functions}

    def imports(self, text: str) -> list[str]:
        called = set(re.findall(r"(\w+)[(.]", text))
        return [name for name in _IMPORTS if name in called]

    def shader_arguments(self) -> str:
        instructions = (instr for function in self.shader.functions for instr in function.instructions())
        used = {instr.op for instr in instructions if isinstance(instr, Alu | IntrinsicCall) and instr.op.known}
        if all(owner_of(op, self.catalog) == "core" for op in used):
            return literal(self.shader.stage)
        files = [] if all(is_bundled(op, self.catalog) for op in used) else self.catalog.plugin_files
        plugins = arguments(plugins=literal([str(Path(file).resolve()) for file in files]) if files else None)
        return f"{literal(self.shader.stage)}, load_operations({plugins})"

    def variable(self, variable: Variable) -> str:
        plain = _constructor_arguments(Variable(variable.name, variable.type))
        given = _constructor_arguments(variable)
        fields = {name: literal(value) for name, value in given.items() if value != plain[name]}
        return f"Variable({arguments(literal(variable.name), self.types.expression(variable.type), **fields)})"

    def local(self, function: Function, variable: Variable) -> str:
        plain = Variable(variable.name, variable.type)
        if self.variable(variable) == self.variable(plain):
            return f"{self.names[function]}.add_local({literal(variable.name)}, {self.types.argument(variable.type)})"
        return f"{self.names[function]}.add_variable({self.variable(variable)})"

    def pointer_initializers(self, variables: Iterable[Variable]) -> list[str]:
        """These come after the declarations, since one may point at a later variable."""
        return [
            f"{self.names[variable]}.initial = {self.names[variable.initial]}"
            for variable in variables
            if isinstance(variable.initial, Variable)
        ]

    def function_arguments(self, function: Function) -> str:
        parameters = ", ".join(map(_parameter, function.parameters))
        return arguments(
            literal(function.name),
            f"[{parameters}]" if parameters else None,
            attributes=literal(list(function.attributes)) if function.attributes else None,
            has_body=None if function.has_body else "False",
        )

    def body_of(self, function: Function) -> FunctionBody:
        return FunctionBody(function, self)


def _constructor_arguments(variable: Variable) -> dict[str, object]:
    return {
        "mode": variable.mode,
        "flags": variable.flags,
        "interpolation": variable.interpolation,
        "qualifiers": qualifier_words(variable),
        "location": variable.placement and str(variable.placement),
        "compact": variable.compact,
        "initializer": None if isinstance(variable.initial, Variable) else spelt_initializer(variable.initial),
        "declared": variable.declared,
        "descriptor_set": variable.descriptor_set,
        "attachment": variable.attachment,
        "blend_index": variable.blend_index,
        "stream": variable.stream,
        "feedback": variable.feedback,
        "decorations": variable.decorations,
    }


def _parameter(parameter: Parameter) -> str:
    bits, components, name = parameter
    return f"Parameter({arguments(str(bits), str(components), literal(name) if name else None)})"


class FunctionBody:
    """The statements that build one function. The template nests them."""

    def __init__(self, function: Function, program: Program) -> None:
        self.function = function
        self.names = local_names(function)
        self._name = program.names[function]
        self._program = program
        self._position = function.analysis(ControlFlow).position
        self._calls = BuilderCalls(function, self.names, program.names, program.catalog, program.types)
        # Unreachable code, and blocks joined by goto, can read a value that is built later.
        self._early = dict.fromkeys(self._read_early())

    def _read_early(self) -> Iterator[Instr]:
        built: set[Instr] = set()
        for block in self.function.blocks():
            read = []
            for instr in block:
                uses = [use for use in instr.sources if not isinstance(instr, Phi) or self._is_behind(use.block, instr)]
                read += [use.value for use in uses if use.value not in built]
                built.add(instr)
            read += [source.value for source in self._back_edges(block) if source.value not in built]
            if isinstance(block.next, If) and block.next.condition.value not in built:
                read.append(block.next.condition.value)
            yield from read

    def _is_behind(self, predecessor: Block, phi: Instr) -> bool:
        return self._position[predecessor] < self._position[phi.block]

    def _back_edges(self, block: Block) -> list[PhiSource]:
        """The sources that this block gives to phis that were built before it ended."""
        return [source for phi, source in block.outgoing.items() if not self._is_behind(block, phi)]

    def _block_name(self, block: Block) -> str:
        """Inserting a construct splits a block, so a finished one is found through what is around it."""
        owner = block.parent.owner
        if block is self.function.end:
            return f"{self._name}.end"
        if not self.function.structured:
            return f"b{self._position[block]}"
        if isinstance(block.next, Construct):
            return f"{self.names[block.next]}.before"
        if isinstance(owner, If):
            return f"{self.names[owner]}.{'then_body' if block.parent is owner.then_body else 'else_body'}.last"
        if isinstance(owner, Loop):
            return f"{self.names[owner]}.{'body' if block.parent is owner.body else 'bodies[1]'}.last"
        return f"{self._name}.body.last"

    def prologue(self) -> Iterator[str]:
        function = self.function
        if function.preamble:
            yield f"{self._name}.preamble = {self._program.names[function.preamble]}"
        if not function.structured:
            yield f"{self._name}.structured = False"
            yield f"b0 = {self._name}.entry"
            yield from (f"b{n} = {self._name}.body.append(None)" for n in range(1, len(function.blocks())))
        yield f"b = Builder({self._name})"
        for value in self._early:
            name = self.names[value]
            yield f"{name} = early_{name} = {self._name}.undefined({value.bits}, {value.components})"

    def epilogue(self) -> Iterator[str]:
        yield from (f"early_{self.names[value]}.replace_with({self.names[value]})" for value in self._early)
        if self.function.shows_divergence:
            yield f"{self._name}.shows_divergence = True"
            for kind, nodes in (("blocks", self.function.blocks()), ("loops", self.function.loops())):
                if uniform := [position for position, node in enumerate(nodes) if not node.divergent]:
                    yield f"{kind} = {self._name}.{kind}()"
                    yield f"for position in {uniform}:"
                    yield f"    {kind}[position].divergent = False"

    def opener(self, node: Construct) -> str:
        hint = literal(node.hint) if node.hint else None
        if isinstance(node, If):
            return f"b.if_({arguments(self.names[node.condition.value], hint)})"
        return f"b.loop({arguments(hint, continue_construct='True' if len(node.bodies) > 1 else None)})"

    def shows_second_body(self, node: Construct) -> bool:
        return any(not body.is_empty or self._back_edges(body.last) for body in node.bodies[1:])

    def name_if_needed(self, node: Construct) -> str:
        blocks = [node.before, *(body.last for body in node.bodies)]
        needed = self.shows_second_body(node) or node.before.jump or any(block.outgoing for block in blocks)
        return self.names[node] if needed else ""

    def block(self, block: Block) -> list[str]:
        lines = [] if self.function.structured else [f"b.cursor = Cursor({self._block_name(block)})"]
        for instr in block:
            if not isinstance(instr, Jump) and instr not in self._calls.inlined:
                lines += self._statement(instr, self._phi(instr) if isinstance(instr, Phi) else self._calls.call(instr))
        return lines if isinstance(block.next, Construct) else [*lines, *self._ending(block, "b")]

    def jump_before(self, node: Construct) -> list[str]:
        """Nothing can be inserted after a jump, so one that a construct follows is added once that stands."""
        return self._ending(node.before, f"Builder(before={self.names[node]})")

    def _ending(self, block: Block, builder: str) -> list[str]:
        lines = [
            f"{self.names[source.user]}.set_source({builder}.block, {self.names[source.value]})"
            for source in self._back_edges(block)
        ]
        if (jump := block.jump) and jump.targets:
            first, *others = map(self._block_name, jump.targets)
            lines += self._statement(jump, f"b.goto({arguments(first, *self._calls.operands(jump), *others)})")
        elif jump:
            lines += self._statement(jump, f"{builder}.jump({literal(jump.opcode)})")
        return lines

    def _phi(self, phi: Phi) -> str:
        known = [source for source in phi.sources if self._is_behind(source.block, phi)]
        if not known:
            return f"b.phi(bits={phi.bits}, components={phi.components})"
        return f"b.phi({{{', '.join(f'{self._block_name(s.block)}: {self.names[s.value]}' for s in known)}}})"

    def _statement(self, instr: Instr, call: str) -> list[str]:
        name = self.names.get(instr, "instr")
        assignments = [f"{name}.{field} = {value}" for field, value in self._calls.assignments(instr)]
        return [f"{name} = {call}" if instr.uses or assignments else call, *assignments]
