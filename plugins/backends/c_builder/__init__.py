"""The `c-builder` backend: C++ that builds the shader with Mesa's nir_builder.h."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nirkit import (
    Block,
    Builder,
    Construct,
    Deref,
    Function,
    FunctionAttribute,
    Hint,
    If,
    Instr,
    Loop,
    Mode,
    NirError,
    Phi,
    Shader,
    Type,
    Variable,
    clone_shader,
    render_template,
)
from nirkit.plugins.backends.c_builder.declarations import function_statements, variable_statements
from nirkit.plugins.backends.c_builder.header import header_statements
from nirkit.plugins.backends.c_builder.helpers import helpers_for
from nirkit.plugins.backends.c_builder.instructions import Instructions
from nirkit.plugins.backends.c_builder.releases import RELEASES, Release
from nirkit.plugins.backends.c_builder.spelling import HINTS, Untranslatable, identifier, mark
from nirkit.plugins.backends.c_builder.types import Types
from nirkit.plugins.backends.c_builder.unit_test import unit_test
from nirkit.plugins.backends.naming import Identifiers

Located = Instr | Construct | Variable | Function

_LAID_OUT_MODES = frozenset({Mode.UBO, Mode.SSBO, Mode.PUSH_CONST, Mode.GLOBAL})


def c_source(shader: Shader, *, name: str, helpers: bool | None, test: str, mesa_pass: str, mesa: str) -> str:
    """With None for `helpers`, it has those that it calls."""
    release = RELEASES[mesa]
    with _refusing(shader, None):
        return render_template(
            Path(__file__).with_name("shader.cpp.mako"),
            name=identifier(name),
            test=unit_test(test or name, mesa_pass) if test or mesa_pass else None,
            helpers_for=lambda code: [] if helpers is False else helpers_for(None if helpers else code),
            s=Source(with_continue_constructs(shader) if release.is_newest else shader, release),
        )


def _loops_with_bare_continue(shader: Shader) -> list[Loop]:
    jumps = [jump for function in shader.functions for jump in function.instructions("continue")]
    loops = dict.fromkeys(jump.block.enclosing_loop for jump in jumps)
    return [loop for loop in loops if loop and loop.continue_body is None]


def with_continue_constructs(shader: Shader) -> Shader:
    """The newest Mesa lets a `continue` go only to one of those."""
    if _loops_with_bare_continue(shader):
        shader = clone_shader(shader)
    for loop in _loops_with_bare_continue(shader):
        with Builder(loop.header.function).continue_construct(loop):
            pass
    return shader


def _entry_point(shader: Shader) -> Function | None:
    """None for a library. Older dumps mark no entry point, and call it `main`."""
    entry = shader.entrypoint
    if entry is None or FunctionAttribute.ENTRYPOINT in entry.attributes:
        return entry
    return entry if entry.name == "main" and FunctionAttribute.EXPORTED not in entry.attributes else None


def _lacks_its_set(variable: Variable) -> bool:
    is_resource = variable.mode in (Mode.UBO, Mode.SSBO) or variable.type.innermost.image is not None
    return is_resource and variable.descriptor_set is None


def _refusal(shader: Shader, what: str, at: Located | None) -> NirError:
    span = shader.span(at) if at else None
    return NirError(shader.source.diagnostic(f"the backend 'c-builder' cannot write {what}", span))


@contextmanager
def _refusing(shader: Shader, at: Located | None) -> Iterator[None]:
    """For the words without which there is no statement at all."""
    try:
        yield
    except Untranslatable as word:
        raise _refusal(shader, f"'{word}', which has no name in C", at) from None


class Source:
    """The statements that build a shader. The template orders and nests them."""

    def __init__(self, shader: Shader, release: Release) -> None:
        self.shader, self.release = shader, release
        self.entrypoint = _entry_point(shader)
        identifiers = Identifiers(reserved=("size_t", "uint8_t", "uint64_t", "nir_build_deref_var"))
        self.types = Types(shader, identifiers)
        variables = [*shader.variables, *(variable for function in shader.functions for variable in function.locals)]
        self.names: dict[Variable | Function, str] = {item: identifiers.new(item.name, "_var") for item in variables}
        self.names |= {function: identifiers.new(function.name, "_func") for function in shader.functions}

    def info(self) -> Iterator[str]:
        yield from header_statements(self.shader, self.release)
        if self.entrypoint is None:
            yield "exec_node_remove(&b->impl->function->node); // a library has no main"
        if any(_lacks_its_set(variable) for variable in self.shader.variables):
            yield mark("the dump gives no variable's descriptor_set; it is 0 here")
        if any(type.kind == "array" and type.stride is None for type in self._indexed_in_buffers()):
            yield mark("the dump gives no array's stride; it is 0 here")

    def _indexed_in_buffers(self) -> Iterator[Type]:
        for function in self.shader.functions:
            for deref in function.instructions_of(Deref):
                if deref.kind == "array" and deref.parent and not _LAID_OUT_MODES.isdisjoint(deref.modes):
                    yield deref.parent.type

    def variables(self, variables: Iterable[Variable]) -> Iterator[str]:
        pointers = []
        for variable in variables:
            with _refusing(self.shader, variable):
                yield from variable_statements(variable, self.names[variable], self.types)
            if isinstance(variable.initial, Variable):
                pointers.append(f"{self.names[variable]}->pointer_initializer = {self.names[variable.initial]};")
        yield from pointers

    def declare(self, function: Function) -> Iterator[str]:
        return function_statements(function, self.names[function], function is self.entrypoint)

    def body_of(self, function: Function) -> FunctionBody:
        if not function.structured:
            raise _refusal(self.shader, "a function that uses goto", function)
        return FunctionBody(function, self)


class FunctionBody:
    def __init__(self, function: Function, source: Source) -> None:
        self._function = function
        self._instructions = Instructions(function, source.names, source.types, source.release)
        self._built: set[Instr] = set()
        self.names = self._instructions.names

    def _require(self, values: Iterable[Instr], user: Located) -> None:
        if not self._built.issuperset(values):
            raise _refusal(self._function.shader, "unreachable code that reads a later value; dead-cf removes it", user)

    def block(self, block: Block) -> Iterator[str]:
        for instr in block:
            self._require([] if isinstance(instr, Phi) else [use.value for use in instr.sources], instr)
            self._built.add(instr)
            with _refusing(self._function.shader, instr):
                yield from self._instructions.statements(instr)

    def condition(self, node: If) -> str:
        self._require([node.condition.value], node)
        return self._instructions.value(node.condition.value)

    def hint(self, node: Construct) -> Iterator[str]:
        if node.hint and node.hint != Hint.CASE:
            yield (
                f"{self.names[node]}->control = {HINTS[node.hint]};"
                if node.hint in HINTS
                else mark("a hint", node.hint)
            )

    def phis(self) -> Iterator[str]:
        """Mesa replaces blocks and edits phis while control flow is added, so phis go in last."""
        for phi in self._function.instructions_of(Phi):
            sources = ", ".join(f"{{{self._block(s.block)}, {self._instructions.value(s.value)}}}" for s in phi.sources)
            yield f"insert_phi({self.names[phi]}, {self._block(phi.block)}, {{{sources}}});"

    def _block(self, block: Block) -> str:
        owner = block.parent.owner
        if isinstance(block.prev, Construct):
            return f"block_after(&{self.names[block.prev]}->cf_node)"
        if isinstance(owner, If):
            return f"nir_if_first_{'then' if block.parent is owner.then_body else 'else'}_block({self.names[owner]})"
        if isinstance(owner, Loop):
            return f"nir_loop_first_{'' if block.parent is owner.body else 'continue_'}block({self.names[owner]})"
        return "nir_start_block(b->impl)"
