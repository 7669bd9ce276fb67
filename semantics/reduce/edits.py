"""The ways to make a shader smaller. Each lists its sites in a fixed order, and edits one site at a time.

An edit need not keep the meaning, nor even validity: the search throws away whatever is invalid or uninteresting.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from nirkit.core.ir.builder import Builder
from nirkit.core.ir.control import Construct, If, Loop
from nirkit.core.ir.cursor import Cursor
from nirkit.core.ir.fragment import extract, extract_body, remove_construct
from nirkit.core.ir.function import Function
from nirkit.core.ir.instr import Instr, Swizzled
from nirkit.core.ir.instructions import Const, Deref, Jump, Phi
from nirkit.core.ir.shader import Shader
from nirkit.core.ir.variable import Variable


class Edit(NamedTuple):
    name: str
    sites: Callable[[Shader], Sequence[Any]]
    apply: Callable[[Shader, Any], None]
    in_bulk: bool = True  # whether to try runs of sites at once


def _instructions(shader: Shader) -> list[Instr]:
    """Last first, since removing a user frees what it used."""
    return [instr for function in shader.functions for instr in function.instructions()][::-1]


def _effects(shader: Shader) -> list[Instr]:
    return [instr for instr in _instructions(shader) if not instr.can_eliminate and not isinstance(instr, Jump)]


def _jumps(shader: Shader) -> list[Instr]:
    return [instr for instr in _instructions(shader) if isinstance(instr, Jump)]


def values(shader: Shader) -> list[Instr]:
    kept = (Const, Deref)
    return [i for i in _instructions(shader) if i.uses and not isinstance(i, kept) and i.opcode != "decl_reg"]


def constructs(shader: Shader, kind: type[Construct] = Construct) -> list[Any]:
    return [node for function in shader.functions for node in function.body.walk() if isinstance(node, kind)]


def _constant(like: Instr, pattern: int) -> Instr:
    return Builder(at=Cursor.start_of(like.function.body)).const(*[pattern] * like.components, bits=like.bits)


def to_constant(instr: Instr, channels: Sequence[int]) -> None:
    instr.replace_uses(Builder(at=Cursor.start_of(instr.function.body)).const(*channels, bits=instr.bits))


def _to_pattern(pattern: int, shader: Shader, instr: Instr) -> None:
    if instr.removed:
        return
    if instr.uses:
        instr.replace_uses(_constant(instr, pattern))
    if instr.can_eliminate or not instr.components or pattern == 0:
        instr.remove()


def _to_source(position: int, shader: Shader, instr: Instr) -> None:
    """Skip an instruction, so that its users read one of its sources."""
    fitting = [use for use in instr.sources if use.value.bits == instr.bits and use.value is not instr]
    if instr.is_load:  # a pointer or a register is no stand-in for what it holds
        fitting = [use for use in fitting if not isinstance(use.value, Deref) and use.value.opcode != "decl_reg"]
    if not instr.removed and position < len(fitting):
        use = fitting[position]
        instr.replace_with(Swizzled(use.value, (use.channels * instr.components)[: instr.components]))


def _to_first(shader: Shader, instr: Instr) -> None:
    """Read the function's first input of this size, for a fault that constants would hide."""
    for other in instr.function.entry:
        if other is instr or instr.removed:
            return
        if other.bits == instr.bits and not isinstance(other, Const | Deref) and other.opcode != "decl_reg":
            instr.replace_with(other.swizzled([channel % other.components for channel in range(instr.components)]))


def observe(value: Instr, instead_of: Sequence[Instr]) -> None:
    """Make a value the shader's result in place of some effects, which drops all that lay between it and those."""
    Builder(after=value).intrinsic("use", value)
    for effect in instead_of:
        if not effect.uses:
            effect.remove()


def _is_attached(node: Construct) -> bool:
    outermost = [node, *node.ancestors()][-1]
    return outermost.parent is node.function.body


def remove_construct_in(shader: Shader, node: Construct) -> None:
    if _is_attached(node):
        for value in (*node.instructions(), *node.after.phis()):
            if value.uses and not isinstance(value, Deref):
                value.replace_uses(_constant(value, 1))
        remove_construct(node)


def _keep_arm(position: int, shader: Shader, node: If) -> None:
    arm = node.bodies[position]
    if _is_attached(node):
        for phi in [*arm.first.phis(), *node.after.phis()]:
            source = arm.last.outgoing.get(phi) or next(iter(phi.sources), None)
            phi.replace_with(source.value if source else _constant(phi, 1))
        content = extract_body(arm)
        content.insert(remove_construct(node))


def _run_once(shader: Shader, loop: Loop) -> None:
    if not _is_attached(loop):
        return
    for phi in loop.header.phis():
        phi.replace_with(phi.source_from(loop.before).value)
    for phi in loop.after.phis():
        phi.replace_with(phi.sources[0].value if phi.sources else _constant(phi, 1))
    for block in loop.own_blocks():
        if block.jump and block.jump.opcode in ("break", "continue"):
            block.jump.remove()
    contents = [extract(Cursor.start_of(body), Cursor.end_of(body)) for body in loop.bodies]
    place = remove_construct(loop)
    for content in contents:
        place = content.insert(place)


def _unused_declarations(shader: Shader) -> list[Variable | Function]:
    derefs = [instr for instr in _instructions(shader) if isinstance(instr, Deref)]
    used: set[object] = {deref.variable for deref in derefs}
    used |= {shader.entrypoint, *(callee for function in shader.functions for callee in function.callees())}
    declared: list[Variable | Function] = [
        *shader.functions,
        *shader.variables,
        *(local for f in shader.functions for local in f.locals),
    ]
    return [item for item in declared if item not in used]


def _remove_declaration(shader: Shader, item: Variable | Function) -> None:
    if isinstance(item, Function):
        shader.remove_functions([item])
        return
    shader.remove_variables([item])
    for function in shader.functions:
        function.remove_locals([item])


def _promote(shader: Shader, function: Function) -> None:
    """Make a callee the whole shader."""
    for load in function.instructions("load_param"):
        load.replace_with(_constant(load, 1))
    shader.remove_functions([other for other in shader.functions if other is shader.entrypoint])
    function.parameters, function.attributes = [], ("entrypoint",)


def _computed_values(shader: Shader) -> list[Instr]:
    """The earliest first."""
    return [value for value in reversed(values(shader)) if value.sources and not isinstance(value, Phi)]


REMOVE_EFFECTS = Edit("remove effects", _effects, partial(_to_pattern, 0))
OBSERVE = Edit(
    "observe earlier", _computed_values, lambda shader, value: observe(value, _effects(shader)), in_bulk=False
)
RUN_ONCE = Edit("run loops once", partial(constructs, kind=Loop), _run_once)
USE_FIRST = Edit("use the first input", values, _to_first)
SKIP = tuple(Edit("skip instructions", values, partial(_to_source, position)) for position in range(3))
REMOVE_JUMPS = Edit("remove jumps", _jumps, lambda shader, jump: jump.remove())
# Those that can remove the most come first.
EDITS = (
    REMOVE_EFFECTS,
    Edit("remove control flow", constructs, remove_construct_in),
    Edit("remove declarations", _unused_declarations, _remove_declaration),
    OBSERVE,
    Edit("keep the first arm", partial(constructs, kind=If), partial(_keep_arm, 0)),
    Edit("keep the second arm", partial(constructs, kind=If), partial(_keep_arm, 1)),
    RUN_ONCE,
    USE_FIRST,
    Edit("use ones", values, partial(_to_pattern, 1)),
    Edit("use zeros", values, partial(_to_pattern, 0)),
    *SKIP,
    REMOVE_JUMPS,
    Edit("start at a callee", lambda s: [f for f in s.defined_functions() if f is not s.entrypoint], _promote, False),
    Edit("remove header fields", lambda shader: list(shader.fields), lambda shader, key: shader.set_field(key, None)),
)
