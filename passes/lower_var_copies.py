"""Turn copies of variables into loads and stores."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from nirkit import (
    CONTROL_FLOW,
    TEMPORARY_MODES,
    Builder,
    Deref,
    IntrinsicCall,
    NirError,
    Shader,
    Type,
    Variable,
    clone_instr,
    current_limits,
    derefs_by_variable,
    escapes,
    is_ordered,
    over_limit,
    pointer_targets,
    shader_pass,
)

_ELEMENT = "[]"
_MAX_PROMOTED = 256  # values in a copy that is taken apart only for the sake of later passes
_MAX_DEPTH = 64


@dataclass(eq=False)
class _Demand:
    """The parts of a variable, or of a part of one, that are ever read. All elements of an array count as one."""

    type: Type
    whole: bool = False
    parts: dict[str, _Demand] = field(default_factory=dict)

    def part(self, name: str, type: Type) -> _Demand:
        """Of something that is read whole, every part is."""
        return _Demand(type, whole=True) if self.whole else self.parts.setdefault(name, _Demand(type))

    def absorb(self, other: _Demand, depth: int = 0) -> bool:
        """Add another demand to this one, and say whether that was news."""
        if self.whole or other.whole or depth > _MAX_DEPTH:
            grew, self.whole = not self.whole, True
            return grew
        known = len(self.parts)
        grown = [self.part(name, part.type).absorb(part, depth + 1) for name, part in list(other.parts.items())]
        return any(grown) or len(self.parts) > known


@shader_pass("lower-var-copies", preserves=CONTROL_FLOW)
def lower_var_copies(shader: Shader, *, temporaries_only: bool = False) -> None:
    """Replace each `@copy_deref` by a load and a store for each scalar or vector in it, wildcards included.

        @copy_deref (&a[*].x, &b[*])    =>    @store_deref (&a[0].x, @load_deref (&b[0]))
                                              @store_deref (&a[1].x, @load_deref (&b[1]))

    A dump shows only the members of a struct that are used. Unless all are known, it is taken apart
    only where it goes to a temporary that is read member by member; anywhere else, its copy stays whole.
    With temporaries-only, just the small copies to or from a temporary are lowered, for `vars-to-ssa` to remove.
    """
    copies = [
        (instr, target, source)
        for function in shader.defined_functions()
        for instr in function.instructions_of(IntrinsicCall)
        if instr.opcode == "copy_deref"
        and isinstance(target := instr.sources[0].value, Deref)
        and isinstance(source := instr.sources[1].value, Deref)
    ]
    if not copies:
        return
    demands = _Demands(shader)
    # Going backwards settles a chain of copies in one sweep.
    while sum(demands.of(source).absorb(demands.of(target)) for _, target, source in reversed(copies)):
        pass
    members, budget = shader.struct_members(), current_limits().instructions
    for copy, target, source in copies:
        demand, repeats = demands.of(target), _wildcard_lengths(target)
        size = _size(target.type, demand)
        for length in repeats:
            size *= length
        if 0 in repeats or repeats != _wildcard_lengths(source) or not (repeats or _can_split(target.type, demand)):
            continue
        if _names(target.type) != _names(source.type):
            continue
        if _has_opaque_initializer(source) and not repeats:
            continue
        is_temporary = not TEMPORARY_MODES.isdisjoint((*target.modes, *source.modes))
        if temporaries_only and (size > _MAX_PROMOTED or not is_temporary or is_ordered(copy)):
            continue
        if (budget := budget - 4 * size) < 0:
            message = over_limit("lowering copies would produce more than {} instructions", "instructions")
            raise NirError(shader.source.diagnostic(message, shader.span(copy), code="limit"))
        build = Builder(before=copy)
        for pair in zip(_expand(build, target), _expand(build, source)):
            _split(build, copy, *pair, demand, members)
        copy.remove()


class _Demands:
    def __init__(self, shader: Shader) -> None:
        self._roots: dict[Variable, _Demand] = {}
        exposed = pointer_targets([*shader.variables, *[v for function in shader.functions for v in function.locals]])
        for function in shader.defined_functions():
            for variable, derefs in derefs_by_variable(function).items():
                if variable.mode not in TEMPORARY_MODES or variable in exposed:
                    continue
                root = self._roots.setdefault(variable, _Demand(variable.type))
                for deref in derefs:
                    root.whole |= any(map(escapes, deref.uses))
                    users = [use.user for use in deref.uses if isinstance(use.user, IntrinsicCall)]
                    if any(not _only_moves(user) or is_ordered(user) for user in users):
                        self.of(deref).whole = True

    def of(self, deref: Deref) -> _Demand:
        root, *steps = deref.path()
        demand = (root.variable and self._roots.get(root.variable)) or _Demand(root.type, whole=True)
        for step in steps:
            demand = demand.part(step.member if step.kind == "struct" else _ELEMENT, step.type)
        return demand


def _only_moves(access: IntrinsicCall) -> bool:
    """Whether it is a store or a copy, which by themselves read nothing that matters."""
    shape = access.access_shape
    return shape is not None and shape.addressing == "deref" and shape.kind in ("store", "copy")


def _has_opaque_initializer(source: Deref) -> bool:
    """Whether this holds a struct whose initial members cannot be told apart."""
    variable, type = source.root_variable, source.type.innermost
    return (
        type.kind == "struct" and type.members is None and variable is not None and isinstance(variable.initial, tuple)
    )


def _names(type: Type) -> object:
    """The names of all known members. Two sides of a copy pair theirs by position, and here they pair by name."""
    members = type.innermost.members
    return members and [(member.name, _names(member.type)) for member in members]


def _can_split(type: Type, demand: _Demand) -> bool:
    return (
        type.is_value or type.length > 0 or (type.kind == "struct" and (not demand.whole or type.members is not None))
    )


def _element(type: Type, demand: _Demand) -> _Demand:
    assert type.element is not None
    return demand.part(_ELEMENT, type.element)


def _members(type: Type, demand: _Demand) -> dict[str, _Demand]:
    if demand.whole:
        return {member.name: demand.part(member.name, member.type) for member in type.members or ()}
    return dict(demand.parts)


def _size(type: Type, demand: _Demand) -> int:
    if type.is_value or not _can_split(type, demand):
        return 1
    if type.element:
        return type.length * _size(type.element, _element(type, demand))
    return sum(_size(part.type, part) for part in _members(type, demand).values())


def _wildcard_lengths(deref: Deref) -> list[int]:
    return [step.parent.type.length for step in deref.path() if step.kind == "wildcard" and step.parent]


def _expand(build: Builder, deref: Deref) -> Iterator[Deref]:
    """The derefs that one with wildcards stands for."""
    if not deref.parent or not _wildcard_lengths(deref):
        yield deref
        return
    for parent in _expand(build, deref.parent):
        if deref.kind == "wildcard":
            yield from (build.deref_array(parent, index, deref.type) for index in range(parent.type.length))
        else:
            step = build.insert(clone_instr(deref))
            step.sources[0].set(parent)
            assert isinstance(step, Deref)
            yield step


def _member_type(struct: Type, name: str, used: dict[Type, dict[str, Type]]) -> Type | None:
    return member.type if (member := struct.member(name)) else used.get(struct, {}).get(name)


def _split(
    build: Builder,
    copy: IntrinsicCall,
    target: Deref,
    source: Deref,
    demand: _Demand,
    members: dict[Type, dict[str, Type]],
) -> None:
    type = target.type
    if type.is_value:
        value = build.load(source)
        value.set_index("access", copy.index("src_access"))
        build.store(target, value).set_index("access", copy.index("dst_access"))
    elif not _can_split(type, demand) or (type.kind == "struct" and _has_opaque_initializer(source)):
        build.copy(target, source).typed_indices = copy.typed_indices
    elif type.element:
        element = _element(type, demand)
        for index in range(type.length):
            element_type = type.element if type.innermost.members is not None or type.stride else element.type
            parts = build.deref_array(target, index, element_type), build.deref_array(source, index)
            _split(build, copy, *parts, element, members)
    else:
        for name, part in _members(type, demand).items():
            # The two sides may be laid out differently, which shows in the names of their types.
            types = [_member_type(side.type, name, members) or part.type for side in (target, source)]
            to, of = (found if found.matches(part.type) else part.type for found in types)
            _split(
                build, copy, build.deref_struct(target, name, to), build.deref_struct(source, name, of), part, members
            )
