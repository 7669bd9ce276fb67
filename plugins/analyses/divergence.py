"""Which values may differ between the active invocations of a subgroup."""

from __future__ import annotations

from typing import NamedTuple

from nirkit import (
    TEX_SOURCES,
    Access,
    Block,
    Body,
    Const,
    Deref,
    Function,
    If,
    Instr,
    IntrinsicCall,
    Loop,
    Mode,
    Phi,
    ReductionOp,
    Tex,
    Undef,
    Use,
    Variable,
)

# Memory that Mesa takes to be the same for every invocation. A pointer into any other kind is divergent.
_COMMON_MEMORY = frozenset(
    {Mode.UNIFORM, Mode.UBO, Mode.SSBO, Mode.PUSH_CONST, Mode.SHARED, Mode.TASK_PAYLOAD, Mode.GLOBAL}
)
# Combining equal values with any other gives a result that depends on how many there are.
_COUNTING = frozenset({ReductionOp.IADD, ReductionOp.IMUL, ReductionOp.IXOR, ReductionOp.FADD, ReductionOp.FMUL})
_SYSTEM_VALUE_LOADS = {"VERTICES_IN": "load_patch_vertices_in"}  # where the name is not the slot's own


class _Cause(NamedTuple):
    words: str
    at: Instr | If | Loop


class Divergence:
    """As Mesa computes it for a driver that promises nothing about how it fills a subgroup.

    Everything starts out uniform, and sweeps over the function mark what is not until none finds more.
    A pass that names this in `preserves` keeps the function's `con` and `div` marks.
    """

    keeps_marks = True

    def __init__(self, function: Function) -> None:
        self._function = function
        self._causes: dict[Instr, _Cause] = {}
        self._blocks: set[Block] = set()
        self._breaks: set[Loop] = set()  # loops that invocations may leave at different times
        self._continues: set[Loop] = set()
        self._loop = {block: block.enclosing_loop for block in function.blocks()}
        self._invariant: set[Instr] = set()  # the same in every iteration of its innermost loop
        if not function.structured:
            values = [value for value in function.instructions() if value.components and value.constant is None]
            self._causes = {value: _Cause("the function uses goto", value) for value in values}
            self._blocks = set(function.blocks()[1:])
            return
        self._find_invariants()
        known = -1
        while known != (known := len(self._causes) + len(self._breaks) + len(self._continues)):
            self._sweep(function.body, None, is_split=False)

    def __eq__(self, other: object) -> bool:
        """Instructions that either lacks, since a pass added or removed them, do not count."""
        if not isinstance(other, Divergence):
            return NotImplemented
        differing = self._causes.keys() ^ other._causes.keys()
        return all(value.removed for value in differing)

    __hash__ = object.__hash__

    def is_divergent(self, item: Instr | Use | Block | Loop) -> bool:
        """For a use, this includes a uniform value that is read after invocations left its loop at different times.

        A block is divergent if only some of the invocations that entered its loop, or the function, may run it.
        """
        if isinstance(item, Use):
            return self._cause_of(item) is not None
        if isinstance(item, Loop):
            return item in self._breaks or item in self._continues
        return item in self._causes or item in self._blocks

    def why(self, value: Instr) -> str:
        """Where a value's divergence starts, in words. Empty if it is uniform."""
        if (cause := self._causes.get(value)) is None:
            return ""
        return f"{cause.words} (line {cause.at.line})" if cause.at.line and cause.at is not value else cause.words

    def mark(self) -> None:
        """Write the results into the function, so that it prints with `con` and `div`."""
        function = self._function
        items: list[Instr | Block | Loop] = [*function.instructions(), *function.blocks(), *function.loops()]
        for item in items:
            item.divergent = self.is_divergent(item)
        function.shows_divergence = True

    # Loops

    def _find_invariants(self) -> None:
        runs_once = {loop for loop in self._function.loops() if len(loop.header.predecessors()) == 1}
        for block, loop in self._loop.items():
            if not loop:
                continue
            for instr in block.snapshot():
                inputs = [use.value for use in instr.sources]
                if isinstance(instr, Phi):
                    follows = isinstance(block.prev, If)
                    if isinstance(block.prev, If):
                        inputs.append(block.prev.condition.value)
                else:
                    follows = instr.can_reorder
                is_fixed = follows and all(self._is_invariant(value, loop) for value in inputs)
                if is_fixed or (loop in runs_once and not isinstance(instr, Phi)):
                    self._invariant.add(instr)

    def _is_invariant(self, value: Instr, loop: Loop | None) -> bool:
        home = self._loop.get(value.block)
        if home is loop:
            return value in self._invariant
        return not self._is_within(home, loop)

    def _is_within(self, inner: Loop | None, outer: Loop | None) -> bool:
        while inner is not None and inner is not outer:
            inner = self._loop[inner.before]
        return inner is outer

    def _cause_of(self, use: Use) -> _Cause | None:
        value = use.value
        if cause := self._causes.get(value):
            return cause
        if not self._breaks:
            return None
        loop, reader = self._loop.get(value.block), self._loop.get(use.block)
        is_invariant = value in self._invariant
        while loop and not self._is_within(reader, loop):
            if loop in self._breaks and not is_invariant:
                return _Cause("invocations leave a loop in different iterations", loop)
            loop, is_invariant = self._loop[loop.before], False
        return None

    # Control flow

    def _sweep(self, body: Body, loop: Loop | None, *, is_split: bool) -> bool:
        """`is_split` if some invocations of this iteration are elsewhere. Returns whether some `continue`."""
        has_continued = False
        for node in body:
            if isinstance(node, If):
                is_apart = is_split or self._cause_of(node.condition) is not None
                has_continued |= any([self._sweep(arm, loop, is_split=is_apart) for arm in node.bodies])  # noqa: C419
                is_split |= has_continued
            elif isinstance(node, Loop):
                for part in node.bodies:
                    self._sweep(part, node, is_split=False)
            elif isinstance(node, Block):
                self._block(node)
                if is_split or (loop and self.is_divergent(loop)):
                    self._blocks.add(node)
                if loop and is_split and node.jump and node.jump.opcode in ("break", "continue"):
                    (self._breaks if node.jump.opcode == "break" else self._continues).add(loop)
                    has_continued |= node.jump.opcode == "continue"
        return has_continued

    def _block(self, block: Block) -> None:
        for instr in block.snapshot():
            if instr.components and instr not in self._causes and (cause := self._instruction(instr)):
                self._causes[instr] = cause

    def _first(self, uses: list[Use]) -> _Cause | None:
        return next(filter(None, map(self._cause_of, uses)), None)

    def _phi(self, phi: Phi) -> _Cause | None:
        before, owner = phi.block.prev, phi.block.parent.owner
        if isinstance(before, If) and self._cause_of(before.condition):
            return _Cause("invocations take different arms of an if", before)
        if isinstance(before, Loop) and before in self._breaks:
            values = {source.value for source in phi.sources}
            if len(values) > 1 or not all(self._is_invariant(value, before) for value in values):
                return _Cause("invocations leave a loop in different iterations", before)
        if before is None and isinstance(owner, Loop) and owner in self._continues:
            carried = {source.value for source in phi.sources if source.block is not owner.before}
            if len(carried) > 1:
                return _Cause("invocations go round a loop by different ways", owner)
        return None

    # Instructions

    def _instruction(self, instr: Instr) -> _Cause | None:
        if isinstance(instr, Const | Undef):
            return None
        if isinstance(instr, IntrinsicCall):
            return self._intrinsic(instr)
        if isinstance(instr, Tex):
            return self._texture(instr)
        if cause := self._first(instr.sources):
            return cause
        if isinstance(instr, Phi):
            return self._phi(instr)
        if isinstance(instr, Deref):
            return self._deref(instr)
        return None if instr.can_eliminate else _Cause(f"nothing is known of {instr.opcode}", instr)

    def _deref(self, deref: Deref) -> _Cause | None:
        if _COMMON_MEMORY.issuperset(deref.modes) or (deref.parent and deref.kind != "cast"):
            return None
        if deref.variable and self._is_uniform_system_value(deref.variable):
            return None
        what = f"'{deref.variable.name}'" if deref.variable else "the target of a pointer"
        return _Cause(f"{what} is in {'|'.join(deref.modes)} memory", deref)

    def _is_uniform_system_value(self, variable: Variable) -> bool:
        if variable.mode != Mode.SYSTEM or variable.slot is None:
            return False
        name = variable.slot.name
        load = self._function.shader.operations.intrinsics.get(_SYSTEM_VALUE_LOADS.get(name, f"load_{name.lower()}"))
        return load is not None and load.diverges == "never"

    def _texture(self, tex: Tex) -> _Cause | None:
        if tex.settings.skip_helpers or not tex.op.known:
            return _Cause(f"{tex.opcode} may give each invocation its own result", tex)
        # Unless it is marked, the shader promises that all invocations pick one resource.
        counts = {None: True, "texture": tex.settings.texture_non_uniform, "sampler": tex.settings.sampler_non_uniform}
        kinds = map(TEX_SOURCES.get, tex.kinds)
        return self._first([use for kind, use in zip(kinds, tex.sources) if counts[kind.resource if kind else None]])

    def _intrinsic(self, instr: IntrinsicCall) -> _Cause | None:
        op, sources = instr.op, instr.sources
        rule = "always" if self._function.shader.stage in op.diverges_in else op.diverges
        if op.reduction == "reduce" and not instr.number("cluster_size"):
            rule = "never"
        elif op.reduction in ("reduce", "inclusive") and (combiner := instr.index("reduction_op")).known:
            rule = "always" if combiner in _COUNTING else "sources"
        if rule == "always" or (rule == "index" and instr.number("divergent", 1)):
            return _Cause(f"@{op.name} gives each invocation its own value", instr)
        if rule == "marked resource":
            return self._first(sources if Access.NON_UNIFORM in instr.access else sources[1:])
        if rule == "sources" or (rule == "all sources" and all(map(self._cause_of, sources))):
            return self._first(sources)
        return None
