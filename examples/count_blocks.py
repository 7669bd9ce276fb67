"""A pass that counts how often each block runs, in a buffer that it adds."""

from nirkit import CONTROL_FLOW, Builder, Cursor, Member, Pass, Shader, array_type, hookimpl, shader_pass, type_named


@shader_pass("count-blocks", preserves=CONTROL_FLOW)
def count_blocks(shader: Shader, *, descriptor_set: int = 0, binding: int = 7) -> None:
    """Add 1 to a counter at the start of each block. The counters are in the order of the printed blocks."""
    members = [Member("counts", array_type(type_named("uint"), 0))]
    counters = shader.add_buffer("counters", members, descriptor_set=descriptor_set, binding=binding)
    blocks = [block for function in shader.defined_functions() for block in function.blocks()]
    for number, block in enumerate(blocks):
        b = Builder(at=Cursor.after_phis(block))
        b.deref_atomic(b.deref_array(b.deref_struct(counters, "counts"), number), 1, atomic_op="iadd")


@hookimpl
def nirkit_passes() -> list[Pass]:
    return [count_blocks]
