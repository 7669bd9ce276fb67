"""The declaration of an intrinsic."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from nirkit.core.ops.alu import BaseType
from nirkit.core.registry import ShownByName
from nirkit.core.values.notations import NUMBER_OR_TEXT, Notation
from nirkit.core.values.words import Stage

VARIABLE = 0  # as many components as the instruction moves: every VARIABLE source and result agree
ANY = -1  # any number of components

IndexValue = int | str

# What an intrinsic may touch. A string is a variable mode as printed ("ssbo"), or one of the names below.
# A number is the position of a deref source, and stands for that deref's modes.
# These are the modes that it addresses: whether two modes can overlap, as "ssbo" and "global" do, is not said here.
Memory = frozenset[str | int]

ANY_MODE = "*"
REGISTERS = "register"  # those of @decl_reg
SCRATCH = "scratch"  # private memory addressed in bytes
STACK = "stack"  # values kept across a ray-tracing call
PREAMBLE = "preamble"  # values computed once for a whole draw
COVERAGE = "coverage"  # which samples are alive, and so whether the invocation is a helper

NO_MEMORY: Memory = frozenset()
ANY_MEMORY: Memory = frozenset({ANY_MODE})


# What a source is for. A "resource" picks a buffer or an image, and a "vertex" picks a vertex, view or primitive.
Role = Literal[
    "", "value", "expected", "deref", "from", "resource", "address", "offset", "bound", "vertex", "barycentrics",
    "coord", "sample", "lod", "register",
]  # fmt: skip


# When the result can differ between the invocations of a subgroup:
# "sources" if any source does, "all sources" only if every one does, and "index" if the `divergent` index says so.
# "marked resource" is as "sources", but the first counts only if the access is marked non-uniform.
DivergesWith = Literal["always", "never", "sources", "all sources", "marked resource", "index"]


class AccessShape(NamedTuple):
    """How an intrinsic reaches memory. The roles of its sources give the place and the value.

    An offset counts bytes, slots of four components, or elements, and the `base` index is added to it.
    A copy goes to its "deref" source from its "from" source.
    """

    kind: Literal["load", "store", "atomic", "copy"]
    addressing: Literal["deref", "bytes", "slots", "elements", "texel"]
    mode: str = ""  # empty where a deref gives it


class Source(NamedTuple):
    """An operand of an intrinsic."""

    name: str
    components: int = 1
    type: BaseType | None = None  # set only where Mesa's printer infers one, since it shows in printed constants
    role: Role = ""


class Result(NamedTuple):
    """The value that an intrinsic defines."""

    components: int = VARIABLE
    bits: tuple[int, ...] = ()  # the sizes allowed; none means any
    bits_of_source: int | None = None  # the source whose size it shares
    type: BaseType | None = None  # what the bits mean, where that is always the same


class Index(NamedTuple):
    """A named constant of an intrinsic, such as `base` or `write_mask`."""

    name: str
    doc: str
    default: IndexValue | None = 0  # what a builder fills in; None if Mesa prints it only when it is set
    prefix: str = ""  # what is printed before the value, where that is not `name=`
    bare: bool = False  # the value is printed with nothing before it
    notation: Notation = NUMBER_OR_TEXT


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Intrinsic(ShownByName):
    """An operation that is more than arithmetic: it touches memory, other invocations or the pipeline.

    `run` tells the interpreter what a plugin's intrinsic gives: `run=lambda instr, a, b: a + b + instr.number("base")`.
    After the instruction it gets one argument per source: a number if the source is declared a scalar, else a tuple.
    Numbers are unsigned bits, unless the source declares a `type`. It returns a number or one for each component,
    which is rounded or wrapped to fit.

    `portable` says how it relates to operations that nirkit knows, so that a pass that introduces it can be judged.
    It gets the instruction, builds what does the same before it, and returns the result if there is one.
    """

    name: str
    sources: tuple[Source, ...]
    result: Result | None
    doc: str
    indices: tuple[Index, ...] = ()
    can_eliminate: bool = False  # has no effect but its result
    can_reorder: bool = False  # and gives the same result wherever it runs
    known: bool = True  # False for a stand-in, which has no signature
    reads: Memory = ANY_MEMORY  # left unsaid, nothing if `can_reorder`
    writes: Memory = ANY_MEMORY  # left unsaid, nothing if `can_eliminate`
    system_value: bool = False  # loads a value that the pipeline supplies
    convergent: bool = False  # depends on which invocations are active, so it must not cross control flow
    uses_quad: bool = False  # and needs the helper invocations of its quad
    older_source_counts: tuple[int, ...] = ()  # what earlier releases had; `sources` does not describe those forms
    older_sizes: bool = False  # an earlier release allowed component counts or bit sizes that this signature does not
    retired: bool = False  # only releases before Mesa 26.2 have it
    run: Callable[..., Any] | None = None
    access_shape: AccessShape | None = None  # of a load, store, atomic or copy
    speculatable: bool = False  # cannot fault where it would not have run, given that any offset is constant
    needs_alignment: bool = False  # Mesa's validator rejects it unless align_mul is set
    barrier: bool = False  # waits for other invocations, or orders memory between them
    reduction: Literal["reduce", "inclusive", "exclusive"] | None = None  # combines values by its reduction_op
    derivative: bool = False  # the rate of change of its source across the quad
    descriptor: bool = False  # one step from a binding, which its first source picks within, toward a resource
    ends: Literal["terminate", "demote"] | None = None  # drops the fragment, if any condition among its sources holds
    portable: Callable[[Any], Any] | None = None
    diverges: DivergesWith = "always"
    diverges_in: tuple[Stage, ...] = ()  # the stages in which it always does

    def __post_init__(self) -> None:
        if self.can_reorder and self.reads is ANY_MEMORY:
            object.__setattr__(self, "reads", NO_MEMORY)
        if self.can_eliminate and self.writes is ANY_MEMORY:
            object.__setattr__(self, "writes", NO_MEMORY)

    def position_of(self, role: Role) -> int | None:
        """Which source has this role."""
        for position, source in enumerate(self.sources):
            if source.role == role:
                return position
        return None


def unknown_intrinsic(name: str) -> Intrinsic:
    return Intrinsic(name, (), None, "An intrinsic that no loaded plugin declares.", known=False, convergent=True)
