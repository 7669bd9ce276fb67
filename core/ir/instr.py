"""The base class of instructions. An instruction that defines a value is that value."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from nirkit.core.numbers import channels_of, shape_text

if TYPE_CHECKING:
    from nirkit.core.ir.control import Block, If
    from nirkit.core.ir.function import Function
    from nirkit.core.ops.intrinsic import AccessShape

Swizzle: TypeAlias = tuple[int, ...]
IDENTITY: tuple[Swizzle, ...] = tuple(tuple(range(count)) for count in range(17))


class Use:
    """One operand of an instruction, or the condition of an `if`. Only ALU operands have a swizzle."""

    __slots__ = ("swizzle", "user", "value")

    def __init__(self, user: Instr | If, value: Instr, swizzle: Swizzle | None = None) -> None:
        self.user = user
        self.value = value
        self.swizzle = swizzle
        value.uses[self] = None

    @property
    def channels(self) -> Swizzle:
        """The components read, in order."""
        return self.swizzle or IDENTITY[self.value.components]

    @property
    def constant(self) -> tuple[int, ...] | None:
        """The bits read, if the value is a constant."""
        values = self.value.constant
        return values if values is None or self.swizzle is None else tuple([values[c] for c in self.swizzle])

    @property
    def block(self) -> Block:
        """Where the value is read: for a condition the block before the `if`, for a phi the predecessor."""
        user = self.user
        return user.block if isinstance(user, Instr) else user.before

    def set(self, value: Operand, swizzle: Swizzle | None = None) -> None:
        """Read another value, through the same swizzle unless one is given or comes with it.

        A user that cannot swizzle gets a `mov`, just before it.
        """
        if not isinstance(value, Instr):
            value, channels = swizzled(value)
            swizzle = channels if swizzle is None else tuple([channels[channel] for channel in swizzle])
        if swizzle and self.swizzle is None:
            if swizzle != IDENTITY[value.components]:
                value = self.block._move_for(self, Swizzled(value, swizzle))
            swizzle = None
        del self.value.uses[self]
        self.value = value
        self.swizzle = swizzle or self.swizzle
        value.uses[self] = None
        self.user.function.revision += 1

    def drop(self) -> None:
        """Leave the value's use list. For the IR's own use, when the user goes."""
        self.value.uses.pop(self, None)

    def __repr__(self) -> str:
        return f"<use of {self.value!r}>"


class Swizzled(NamedTuple):
    """Some components of a value, to hand to a builder or to `replace_with`."""

    value: Instr
    channels: Swizzle


Operand: TypeAlias = "Instr | Use | Swizzled"


def swizzled(operand: Operand) -> Swizzled:
    """Any kind of operand, as a value and the components taken from it."""
    if isinstance(operand, Instr):
        return Swizzled(operand, IDENTITY[operand.components])
    return Swizzled(operand.value, operand.channels)


class DebugInfo(NamedTuple):
    """An instruction's source name and position, which Mesa prints only on request."""

    variable: str = ""  # the source-level name, printed as in `%3.total`
    position: str = ""  # the comment line before it: `0x1c8 drift.comp:9:4`
    pass_flags: str = ""


class Instr:
    """An instruction. With `components` of 0 it defines no value."""

    __slots__ = (
        "bits", "block", "components", "debug", "divergent", "line", "name", "next", "opcode", "order", "prev",
        "removed", "sources", "uses",
    )  # fmt: skip

    block: Block  # set on insertion, and kept after removal
    order: int  # see `precedes`

    def __init__(self, opcode: str, bits: int = 0, components: int = 0) -> None:
        self.opcode = opcode  # as printed, without `@`: fadd, load_ubo, load_const, phi, deref_var, tex, call, break
        self.bits = bits
        self.components = components
        self.sources: list[Use] = []
        self.uses: dict[Use, None] = {}  # an ordered set
        self.prev: Instr | None = None
        self.next: Instr | None = None
        self.removed = False
        self.name: str | None = None  # in the text it was read from, without `%`
        self.line = 0  # in that text; 0 if it has none
        self.divergent = True
        self.debug: DebugInfo | None = None

    @property
    def function(self) -> Function:
        return self.block.function

    @property
    def shape(self) -> str:
        return shape_text(self.bits, self.components)

    @property
    def inherited_debug(self) -> DebugInfo | None:
        """For an instruction that is made in this one's place: where in the source it came from."""
        return DebugInfo(position=self.debug.position) if self.debug and self.debug.position else None

    @property
    def constant(self) -> tuple[int, ...] | None:
        """The bits of each component, if this is a `load_const`."""
        return None

    @property
    def can_eliminate(self) -> bool:
        """Whether it may go once nothing uses its value."""
        return False

    @property
    def can_reorder(self) -> bool:
        """Whether its value depends on nothing but its sources, so that it may move or merge with a twin."""
        return False

    @property
    def is_load(self) -> bool:
        return False

    @property
    def is_move(self) -> bool:
        """Whether it is a `mov` or a `vec`, which only gathers its sources' components."""
        return False

    @property
    def is_convergent(self) -> bool:
        """Whether its value depends on which other invocations run it, as with derivatives and subgroup operations."""
        return False

    @property
    def access_shape(self) -> AccessShape | None:
        """How it reaches memory, if it is a load, store, atomic or copy whose place is understood."""
        return None

    def value_key(self) -> Hashable:
        """Equal for two instructions that do the same thing to the same sources."""
        return self

    def swizzled(self, channels: str | Iterable[int]) -> Swizzled:
        """Some of this value's components: `v.swizzled("zy")` or `v.swizzled([2, 1])`."""
        picked = channels_of(channels) if isinstance(channels, str) else tuple(channels)
        if not picked or max(picked) >= self.components:
            raise ValueError(f"a value of {self.components} components has no swizzle {channels!r}")
        return Swizzled(self, picked)

    def precedes(self, other: Instr) -> bool:
        """Whether this comes before another instruction of the same block."""
        self.block.number_instructions()
        return self.order < other.order

    def set_sources(self, values: Sequence[Instr]) -> None:
        """Replace all the sources of an instruction that is neither ALU nor phi."""
        for use in self.sources:
            use.drop()
        self.sources = [Use(self, value) for value in values]
        self.function.revision += 1

    def remove(self) -> None:
        """Take this out of its block and off its sources' use lists. What uses it must go or change too."""
        self.block.unlink(self)
        self.release()

    def release(self) -> None:
        """Stop using the sources. For the IR's own use, when a whole block goes."""
        self.removed = True
        for use in self.sources:
            use.drop()

    def replace_uses(self, operand: Operand) -> None:
        """Make every user read `operand` in place of this value, except the operand itself.

        A swizzle is folded into ALU users. Any others get a `mov`, which is put where this instruction is.
        """
        self._redirect_uses(operand, spared=operand if isinstance(operand, Instr) else operand.value)

    def _redirect_uses(self, operand: Operand, spared: Instr | None) -> None:
        value, channels = (operand, IDENTITY[operand.components]) if isinstance(operand, Instr) else swizzled(operand)
        if (value.bits, len(channels)) != (self.bits, self.components):
            raise ValueError(
                f"a {self.shape} value cannot be replaced by a {shape_text(value.bits, len(channels))} one"
            )
        if (lineage := self.function.shader._lineage) is not None:
            lineage.append(("replacement", self, value))
        reorders = channels != IDENTITY[value.components]
        whole = None if reorders else value
        for use in list(self.uses):
            if use.user is spared:
                continue
            if reorders and use.swizzle is not None:
                use.set(value, tuple([channels[c] for c in use.swizzle]))
                continue
            if whole is None:
                later = value if value.block is self.block and self.precedes(value) else self
                whole = later.block._move_after(later, Swizzled(value, channels))
            use.set(whole)

    def replace_with(self, operand: Operand) -> None:
        """Make every user read `operand`, and remove this instruction."""
        if self.components:
            value = operand if isinstance(operand, Instr) else operand.value
            # A phi may read itself, as it must when it replaces the value that it carries round a loop.
            self._redirect_uses(operand, spared=None if value.opcode == "phi" else value)
        self.remove()

    def __repr__(self) -> str:
        return f"<{self.opcode}{f' %{self.name}' if self.name else ''}{f' at line {self.line}' if self.line else ''}>"
