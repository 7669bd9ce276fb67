"""A whole shader as a kernel: its calls inlined, its phis as locals, and its jumps as ways out of scopes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from nirkit.core.diagnostics import NirError, describe_raise
from nirkit.core.ir.clone import clone_shader
from nirkit.core.ir.control import Block, Body, If, Loop
from nirkit.core.ir.function import Function
from nirkit.core.ir.graph import Dominance
from nirkit.core.ir.instr import Instr, Use
from nirkit.core.ir.instructions import Alu, Call, Const, Deref, Jump, Phi, Undef
from nirkit.core.ir.intrinsic_call import IntrinsicCall
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.tex import Tex
from nirkit.core.ir.variable import Variable
from nirkit.core.limits import current_limits, over_limit
from nirkit.core.ops.intrinsic import ANY_MODE
from nirkit.core.values.words import Mode
from nirkit.semantics.kernel.ops import Kernel, Local, Op, Opaque, Vector
from nirkit.semantics.lowering import pointers, variables
from nirkit.semantics.lowering.builder import KernelBuilder
from nirkit.semantics.lowering.instructions import lower_alu, lower_operation, meanings_for
from nirkit.semantics.lowering.interface import Interface
from nirkit.semantics.lowering.meaning import END
from nirkit.semantics.lowering.pointers import Escapes, Pointer

_RECURSION = 100_000  # operations, past which a function that calls itself is inlined no further
_PORTABLE_ROUNDS = 8  # one portable form may use an intrinsic that has another


def lower(shader: Shader, interface: Interface, *, shows: bool = False) -> Kernel:
    """With `shows`, each instruction is followed by a `show` of its value. Raises `NirError`."""
    meanings, shader = meanings_for(shader, interface), _in_portable_form(shader)
    escaping: set[Variable | None] = set()
    while True:
        try:
            return _Translator(KernelBuilder(shader, interface, meanings), escaping, shows).run()
        except Escapes as escape:
            escaping.add(escape.args[0])


def _in_portable_form(shader: Shader) -> Shader:
    def with_a_form(shader: Shader) -> list[IntrinsicCall]:
        calls = (call for function in shader.defined_functions() for call in function.instructions_of(IntrinsicCall))
        return [call for call in calls if call.op.portable]

    if not with_a_form(shader):
        return shader
    copy = clone_shader(shader)
    for instr in (instr for _ in range(_PORTABLE_ROUNDS) for instr in with_a_form(copy)):
        assert instr.op.portable
        try:
            instr.replace_with(instr.op.portable(instr))
        except Exception as exception:
            failure = describe_raise(exception, instr.op.portable)
            message = f"the portable form of the intrinsic '{instr.opcode}' {failure}"
            raise NirError(shader.source.diagnostic(message, shader.span(instr), code="plugin")) from exception
    return copy


def _strays(function: Function) -> list[Instr]:
    """The values that do not dominate all their uses, which `repair-ssa` would mend."""
    reaches = function.analysis(Dominance).reaches
    return [instr for instr in function.instructions() if not all(reaches(instr, use) for use in instr.uses)]


def _is_whole(use: Use) -> bool:
    return [*use.channels] == [*range(use.value.components)]


@dataclass
class _Frame:
    """One call of a function."""

    function: Function
    arguments: list[Any]
    number: int
    values: dict[Instr, Any] = field(default_factory=dict)  # a vector, a register, or one pointer or several
    locals: dict[Instr, list[Local]] = field(default_factory=dict)  # of phis
    strays: dict[Instr, list[Local]] = field(default_factory=dict)
    variables: dict[Variable, Pointer] = field(default_factory=dict)
    scopes: dict[str, Op] = field(default_factory=dict)  # what each kind of jump leaves


class _Translator:
    frame: _Frame

    def __init__(self, k: KernelBuilder, escaping: set[Variable | None], shows: bool) -> None:
        self.k, self.escaping, self.shows = k, escaping, shows
        self.globals: dict[Variable, Pointer] = {}
        self.calls: list[Function] = []
        self.limits = current_limits()
        self.size = 0

    def run(self) -> Kernel:
        k, entry = self.k, self.k.shader.entrypoint
        if entry is None:
            source = k.shader.source
            raise NirError(source.diagnostic("this shader has no function to run", source.whole(source.first_line)))
        with k.nested("scope") as k.whole:
            with k.nested("scope") as self.halt:
                self._initialize(k.shader.variables)
                for function in filter(None, (entry.preamble, entry)):
                    self._call(function, [])
            if k.find(END):
                k.lower(END, (), {})
        return k.kernel

    # Variables

    def _pointer_to(self, variable: Variable) -> Pointer:
        is_local = variable.mode == Mode.FUNCTION_TEMP and bool(self.calls)
        known = self.frame.variables if is_local else self.globals
        if variable not in known:
            owner = self.frame.number if is_local else 0
            known[variable] = pointers.of_variable(self.k, variable, owner, escapes=variable in self.escaping)
        return known[variable]

    def _initialize(self, declared: list[Variable]) -> None:
        for variable in declared:
            if isinstance(variable.initial, Variable):
                place, type = self._pointer_to(variable), variable.type
                words = pointers.as_number(self.k, self._pointer_to(variable.initial), type.components, type.bits)
                variables.store(self.k, place, words, -1)
            elif variable.initial is not None and (variable.mode == Mode.SHADER_OUT or variable in self.escaping):
                variables.initialize(self.k, self._pointer_to(variable), variable)

    def _deref(self, instr: Deref) -> Pointer | list[Pointer]:
        k = self.k
        if instr.variable:
            return self._pointer_to(instr.variable)
        parent = self._value(instr.sources[0].value)
        if isinstance(parent, list):
            return [inner for outer in parent for inner in self._steps(instr, outer)]
        if not isinstance(parent, Pointer):
            return pointers.cast(k, parent, instr)
        found = list(self._steps(instr, parent))
        return found if instr.kind == "wildcard" else found[0]

    def _steps(self, instr: Deref, outer: Pointer) -> Iterator[Pointer]:
        k = self.k
        index = self._vector(instr.sources[1])[0] if instr.index else instr.literal or 0
        if instr.kind == "wildcard" and outer.type.spec_length:
            message = "a wildcard over an array of open length cannot be run; fix the length with --specialize"
            raise NirError(k.shader.source.diagnostic(message, k.shader.span(instr)))
        if instr.kind == "wildcard":
            k.check_size(outer.type)
            yield from (pointers.element(k, outer, at, instr.type) for at in range(outer.type.length))
        elif instr.kind == "array":
            yield pointers.element(k, outer, index, instr.type)
        elif instr.kind == "struct":
            yield pointers.member(k, outer, instr.member, instr.type)
        else:
            yield pointers.recast(k, outer, instr) if instr.kind == "cast" else pointers.neighbour(k, outer, index)

    # Values

    def _value(self, instr: Instr) -> Any:
        frame = self.frame
        if instr in frame.strays and not isinstance(frame.values.get(instr), Pointer):
            return tuple([self.k.get(local) for local in frame.strays[instr]])
        found = frame.values.get(instr)
        return tuple([self.k.undefined(instr.bits)] * instr.components) if found is None else found

    def _vector(self, use: Use) -> Vector:
        value = self._value(use.value)
        if isinstance(value, Pointer):
            value = pointers.as_number(self.k, value, use.value.components, use.value.bits)
        elif not isinstance(value, tuple):
            value = (self.k.undefined(use.value.bits),) * use.value.components
        return value if use.swizzle is None else tuple([value[channel] for channel in use.swizzle])

    def _sources(self, instr: Instr) -> list[Any]:
        """A pointer stays one, unless it is the value that is stored."""
        stored = (instr.source_for("value"), instr.source_for("expected")) if isinstance(instr, IntrinsicCall) else ()
        return [self._vector(use) if use in stored else self._value(use.value) for use in instr.sources]

    def _instruction(self, instr: Instr) -> Any:
        k, frame = self.k, self.frame
        if isinstance(instr, Alu):
            pointer = frame.values.get(instr.sources[0].value)
            if instr.opcode == "mov" and isinstance(pointer, Pointer) and _is_whole(instr.sources[0]):
                return pointer
            return lower_alu(k, instr, [self._vector(use) for use in instr.sources])
        if isinstance(instr, Const):
            return tuple([k.const(value, instr.bits) for value in instr.values])
        if isinstance(instr, Deref):
            return self._deref(instr)
        if isinstance(instr, Phi):
            return tuple([k.get(local) for local in self._locals(instr)])
        if isinstance(instr, Undef):
            return tuple([k.undefined(instr.bits) for _ in range(instr.components)])
        if isinstance(instr, Call) and instr.is_direct and instr.callee and instr.callee.has_body:
            return self._call(instr.callee, self._sources(instr))
        if instr.opcode == "load_param" and isinstance(instr, IntrinsicCall):
            return self._parameter(instr, instr.number("param_idx"))
        assert isinstance(instr, IntrinsicCall | Tex | Call)
        return lower_operation(k, instr, self._sources(instr))

    def _parameter(self, instr: Instr, position: int) -> Any:
        if position < len(self.frame.arguments):
            return self.frame.arguments[position]
        name, others = f"parameter {position}", (self.frame.function.parameters[position].name,)  # of a kernel
        channels = range(instr.components)
        return tuple([self.k.input(name, at, instr.bits, base=None, other_names=others) for at in channels])

    def _locals(self, phi: Instr) -> list[Local]:
        if phi not in self.frame.locals:
            self.frame.locals[phi] = [self.k.local(phi.bits, is_phi=True) for _ in range(phi.components)]
        return self.frame.locals[phi]

    # Control flow

    def _call(self, function: Function, arguments: list[Any]) -> Vector:
        k = self.k
        if len(self.calls) >= self.limits.nesting or (function in self.calls and len(k.kernel.ops) > _RECURSION):
            k.assume(k.const(0, 1), over_limit("calls are nested more than {} deep", "nesting"), is_fatal=True)
            k.kernel.guesses.add("its calls are not nested deeply")
            return ()
        caller, frame = getattr(self, "frame", None), _Frame(function, arguments, len(k.kernel.ops))
        for stray in function.analysis(_strays):
            frame.strays[stray] = [k.local(stray.bits) for _ in range(stray.components)]
        self.frame = frame
        self.calls.append(function)
        self._initialize(function.locals)
        with k.nested("scope") as frame.scopes["return"]:
            self._body(function.body) if function.structured else self._gotos(function)
        for pointer in frame.variables.values():
            if len(self.calls) > 1 and pointer.variable not in self.escaping:
                k.emit("clear", detail=pointer.place.space)
        self.calls.pop()
        self.frame = caller or frame
        return ()

    def _body(self, body: Body) -> None:
        k = self.k
        for node in body:
            if isinstance(node, Block):
                self._block(node)
            elif isinstance(node, If):
                k.source = node.condition.value
                with k.if_(k.resize(self._vector(node.condition)[0], 1, "bool")) as branch:
                    self._body(node.then_body)
                with k.inside(branch.detail[1]):
                    self._body(node.else_body)
            elif isinstance(node, Loop):
                self._loop(node)

    def _loop(self, loop: Loop) -> None:
        k, scopes = self.k, self.frame.scopes
        outer = dict(scopes)
        with k.nested("scope") as scopes["break"], k.nested("loop"):
            with k.nested("scope") as scopes["continue"]:
                self._body(loop.body)
            if loop.continue_body:
                self._body(loop.continue_body)
        scopes.update(outer)

    def _gotos(self, function: Function) -> None:
        """A loop that runs whichever block a local names."""
        k, blocks = self.k, function.analysis(Dominance).reachable_blocks
        numbers, following = {block: k.const(at) for at, block in enumerate(blocks)}, k.local(32)
        k.kernel.is_structured = False
        k.set(following, k.zero)
        with k.nested("loop"):
            for block in blocks:
                with k.if_(k.ieq(k.get(following), numbers[block])):
                    self._block(block)
                    targets = [numbers.get(target, k.const(-1)) for target in block.successors()] or [k.const(-1)]
                    if block.jump and block.jump.sources:
                        targets = [k.bcsel(k.resize(self._vector(block.jump.sources[0])[0], 1, "bool"), *targets)]
                    k.set(following, targets[0])
            with k.if_(k.uge(k.get(following), len(blocks))):
                k.leave(self.frame.scopes["return"])

    def _block(self, block: Block) -> None:
        k, frame, instructions = self.k, self.frame, block.snapshot()
        self.size += len(instructions) + 1
        if self.size > self.limits.instructions and len(self.calls) > 1:
            message = over_limit("with its calls inlined, it has more than {} instructions", "instructions")
            raise NirError(k.shader.source.diagnostic(message, k.shader.span(frame.function), code="limit"))
        k.emit("block", detail=(block, len(instructions) + 1))
        for instr in instructions:
            if isinstance(instr, Jump):
                break
            k.begin(instr)
            value = frame.values[instr] = self._instruction(instr)
            if not instr.divergent and type(value) is tuple:
                for part in value:
                    k.promise_uniform(part, "a value that is marked `con`", [part])
            if instr in frame.strays and type(value) is tuple:
                for local, part in zip(frame.strays[instr], value):
                    k.set(local, part)
            if self.shows and not (isinstance(instr, Call) and not instr.components):
                pointer = value if isinstance(value, Pointer) else None
                k.emit(
                    "show", 0, value if type(value) is tuple else (), (len(self.calls) - 1, pointer and pointer.path)
                )
        carried = [(self._locals(phi), self._vector(source)) for phi, source in block.outgoing.items()]
        for local, part in (pair for each in carried for pair in zip(*each)):
            k.set(local, part)
        if block.jump:
            self._jump(block.jump)

    def _jump(self, jump: Jump) -> None:
        k = self.k
        k.begin(jump)
        if jump.opcode == "abort":
            k.opaque(Opaque("abort", "abort", reads=frozenset({ANY_MODE}), is_effect=True, is_optional=True))
        if jump.opcode != "goto":
            k.leave(self.frame.scopes.get(jump.opcode, self.halt))
