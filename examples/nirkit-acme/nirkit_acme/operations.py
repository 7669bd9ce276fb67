"""What the Acme GPU has that others lack."""

from nirkit import AluOp, AluType, Index, Intrinsic, KernelBuilder, Op, Result, Source, meaning

UINT = AluType("uint")
LARGEST_LIMIT = 0xFFFF  # the instruction has 16 bits for it

ANDN = AluOp("andn_acme", (UINT, UINT), UINT, "a with the bits of b cleared.", meaning=lambda a, b: a & ~b)
CLAMP = Intrinsic(
    "clamp_acme",
    (Source("value"),),
    Result(components=1, bits=(32,)),
    "The smaller of an unsigned value and a limit.",
    indices=(Index("limit", "The largest result."),),
    can_eliminate=True,
    can_reorder=True,
)


@meaning("clamp_acme")
def clamp_meaning(k: KernelBuilder, value: Op, *, limit: int) -> Op:
    return k.umin(value, limit)
