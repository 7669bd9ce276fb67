"""Functions, and the cache of what has been worked out about them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import filterfalse
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from nirkit.core.ir.control import Block, Body, If, Loop
from nirkit.core.ir.instr import Instr
from nirkit.core.ir.instructions import Call, Undef
from nirkit.core.ir.types import Type, type_named
from nirkit.core.ir.variable import Variable
from nirkit.core.values.words import FunctionAttribute, Mode

if TYPE_CHECKING:
    from nirkit.core.ir.shader import Shader

T = TypeVar("T")
AnyInstr = TypeVar("AnyInstr", bound=Instr)

# Anything that can be called with a function, most often a class. One with a true `control_flow_only`
# attribute stays cached until a block, `if`, loop or jump changes; any other, until the next edit.
Analysis = Callable[["Function"], Any]


_is_removed = attrgetter("removed")


class Parameter(NamedTuple):
    bits: int = 32
    components: int = 1
    name: str = ""  # Mesa prints `return` for the pointer that a result is written through


class Function:
    """A function. One that is only declared has `has_body` false, and an empty `body`."""

    def __init__(
        self,
        shader: Shader,
        name: str,
        parameters: Collection[Parameter] = (),
        attributes: Collection[str] = (),
        *,
        has_body: bool = True,
    ) -> None:
        self.shader = shader
        self.name = name  # two functions may share one
        self.parameters = list(parameters)
        self.attributes: tuple[str, ...] = tuple(map(FunctionAttribute, attributes))
        self.has_body = has_body
        self.body = Body(self)
        self.end = Body(self).first  # where returns go; it is always empty
        self.locals: list[Variable] = []
        self.preamble: Function | None = None
        self.structured = True  # otherwise the body is a row of blocks joined by `goto`
        self.shows_divergence = False  # whether each value's `divergent` is known, and so printed
        self.line = 0  # of the declaration
        self.body_lines = (0, 0)  # of `impl` and of its closing brace
        self.revision = 0  # grows with every edit
        self.shape_revision = 0  # grows with every edit to the control flow
        self._analyses: dict[Analysis, tuple[int, Any]] = {}
        # The instructions as of some revision: all of them, and by class once that is asked for.
        self._listing: tuple[int, list[Instr], dict[type, list[Any]]] = (-1, [], {})

    @property
    def entry(self) -> Block:
        return self.body.first

    def blocks(self) -> list[Block]:
        """In program order, without `end`."""
        return self.body.blocks()

    def ifs(self) -> list[If]:
        """In program order, so outer before inner."""
        return [] if self.body.is_single_block else [node for node in self.body.walk() if isinstance(node, If)]

    def loops(self) -> list[Loop]:
        """In program order, so outer before inner."""
        return [] if self.body.is_single_block else [node for node in self.body.walk() if isinstance(node, Loop)]

    def instructions(self, *opcodes: str) -> Iterator[Instr]:
        """The instructions in program order, or those with one of these opcodes.

        Editing is safe meanwhile: removed instructions are skipped, and new ones are not visited.
        """
        found = self._listed()
        if opcodes:
            found = [instr for instr in found if instr.opcode in opcodes]
        return filterfalse(_is_removed, found)

    def instructions_of(self, kind: type[AnyInstr]) -> Iterator[AnyInstr]:
        """As `instructions`, for one class of instruction."""
        everything, by_kind = self._listed(), self._listing[2]
        if kind.__subclasses__():
            return filterfalse(_is_removed, [instr for instr in everything if isinstance(instr, kind)])
        if not by_kind:
            for instr in everything:
                by_kind[type(instr)].append(instr)
        return filterfalse(_is_removed, by_kind[kind])

    def _listed(self) -> list[Instr]:
        """Most passes change nothing, and so can share one list."""
        if self._listing[0] != self.revision:
            self._listing = (self.revision, self.body.instructions(), defaultdict(list))
        return self._listing[1]

    def callees(self) -> list[Function]:
        """The functions that this one names, each once."""
        named = [call.callee for call in self.instructions_of(Call)]
        return [callee for callee in dict.fromkeys([*named, self.preamble]) if callee]

    def undefined(self, bits: int, components: int = 1) -> Undef:
        """A new undefined value at the very start, from where it dominates everything."""
        return self.entry.insert(Undef(bits, components), self.entry.first)

    def add_local(self, name: str, type: Type | str) -> Variable:
        return self.add_variable(Variable(name, type_named(type) if isinstance(type, str) else type))

    def add_variable(self, variable: Variable) -> Variable:
        """A variable that is not `function_temp` outlives the call, and so goes to the shader."""
        if variable.mode != Mode.FUNCTION_TEMP:
            return self.shader.add_variable(variable)
        self.locals.append(variable)
        self.touch()
        return variable

    def remove_locals(self, variables: Collection[Variable]) -> None:
        if unwanted := set(variables):
            self.locals = [variable for variable in self.locals if variable not in unwanted]
            self.touch()

    def touch(self) -> None:
        """Record an edit made by assigning to an attribute. The editing methods do this themselves."""
        self.revision += 1

    def reshaped(self) -> None:
        """Record an edit to the control flow."""
        self.touch()
        self.shape_revision += 1

    def analysis(self, analysis: Callable[[Function], T]) -> T:
        """The result of an analysis, which is computed again only if an edit may have changed it."""
        stamp, cached = self._stamp(analysis), self._analyses.get(analysis)
        if cached is None or cached[0] != stamp:
            cached = self._analyses[analysis] = (stamp, analysis(self))
        result: T = cached[1]
        return result

    def current_analyses(self) -> dict[Analysis, Any]:
        """The cached results that still hold."""
        return {key: result for key, (stamp, result) in self._analyses.items() if stamp == self._stamp(key)}

    def keep_analysis(self, analysis: Analysis, result: object) -> None:
        """Declare that a result holds despite the edits so far."""
        self._analyses[analysis] = (self._stamp(analysis), result)

    def _stamp(self, analysis: Analysis) -> int:
        return self.shape_revision if getattr(analysis, "control_flow_only", False) else self.revision

    def __repr__(self) -> str:
        return f"<function {self.name}>"
