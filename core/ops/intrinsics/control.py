"""Barriers, ways for an invocation to end, primitive output, launches and debugging aids."""

from typing import Literal

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsic import ANY_MEMORY, COVERAGE, NO_MEMORY, VARIABLE, Index, Intrinsic, Result, Source
from nirkit.core.ops.intrinsics.shapes import (
    ANSWER,
    DEREF,
    SCALAR,
    VALUE,
    VECTOR,
    WORD,
    Sources,
    action,
    memory,
    pure,
    query,
)

_OUTPUTS = memory("shader_out")
_COUNTERS = ("vertex_count", "vertices_in_primitive")
_GROUP_COUNTS = Source("workgroups", 3)


def _fence(name: str, sources: Sources, doc: str, *indices: Index, barrier: bool = False) -> Intrinsic:
    return action(name, sources, doc, indices, reads=ANY_MEMORY, writes=ANY_MEMORY, convergent=True, barrier=barrier)


def ending(
    name: str, sources: Sources, doc: str, ends: Literal["terminate", "demote"] | None = None, *, retired: bool = False
) -> Intrinsic:
    """Later stores may not happen, so every earlier one counts as read."""
    return action(name, sources, doc, reads=ANY_MEMORY, writes=memory(COVERAGE), ends=ends, retired=retired)


def _emission(name: str, sources: Sources, doc: str, older: tuple[int, ...] = ()) -> Intrinsic:
    """These consume the outputs and leave them undefined."""
    return action(name, sources, doc, (ix.STREAM_ID,), reads=_OUTPUTS, writes=_OUTPUTS, older_source_counts=older)


def _inert(name: str, sources: Sources, doc: str, *indices: Index, result: Result | None = None) -> Intrinsic:
    return action(name, sources, doc, indices, result, reads=NO_MEMORY, writes=NO_MEMORY)


CONTROL = (
    _fence(
        "barrier",
        [],
        "Waits for other invocations, orders memory accesses, or both.",
        ix.EXECUTION_SCOPE,
        ix.MEMORY_SCOPE,
        ix.MEMORY_SEMANTICS,
        ix.MEMORY_MODES,
        barrier=True,
    ),
    _fence(
        "begin_invocation_interlock", [], "Starts a section that overlapping fragments run one at a time.", barrier=True
    ),
    _fence(
        "end_invocation_interlock", [], "Ends the section that overlapping fragments run one at a time.", barrier=True
    ),
    ending("terminate", [], "Drops the fragment and stops the invocation.", "terminate"),
    ending("terminate_if", ["condition"], "Drops the fragment and stops, if the condition holds.", "terminate"),
    ending("demote", [], "Drops the fragment, but runs on as a helper.", "demote"),
    ending("demote_if", ["condition"], "Drops the fragment but runs on as a helper, if the condition holds.", "demote"),
    ending("demote_samples", ["mask"], "Drops some of the fragment's samples."),
    ending("abort", ["deref"], "Stops the device, with a message."),
    ending("printf_abort", [], "Stops the program, after a printf that says why."),
    query("is_helper_invocation", [], ANSWER, "Whether this is a helper now, demotion included.", (), memory(COVERAGE)),
    pure("alpha_to_coverage", ["alpha"], Result(1, (16,)), "The sample mask that an alpha value stands for."),
    _emission("emit_vertex", [], "Makes a vertex of the current outputs."),
    _emission("end_primitive", [], "Ends the current strip."),
    _emission("emit_vertex_with_counter", _COUNTERS, "As emit_vertex, with the counts so far.", (1, 4)),
    _emission("end_primitive_with_counter", _COUNTERS, "As end_primitive, with the counts so far.", (1, 4)),
    _emission(
        "set_vertex_and_primitive_count",
        ["vertex_count", "primitive_count", "decomposed_count"],
        "Says how much the shader emits in all.",
        (2,),
    ),
    _emission("select_vertex_poly", ["vertex"], "Picks an output vertex of an emulated geometry shader."),
    _emission(
        "emit_primitive_poly",
        ["index_offset", "first_vertex", "vertex_count", "earlier_primitives"],
        "Emits a strip from an emulated geometry shader.",
    ),
    _fence(
        "launch_mesh_workgroups", [_GROUP_COUNTS], "Ends a task shader and starts its mesh shaders.", ix.BASE, ix.RANGE
    ),
    _fence(
        "launch_mesh_workgroups_with_payload_deref",
        [_GROUP_COUNTS, DEREF],
        "As launch_mesh_workgroups, naming the payload variable.",
    ),
    _fence(
        "initialize_node_payloads",
        [DEREF, "count", "node"],
        "Allocates payloads for a node of a work graph.",
        ix.EXECUTION_SCOPE,
    ),
    _fence("enqueue_node_payloads", [DEREF], "Sends payloads to their node."),
    action(
        "finalize_incoming_node_payload",
        [DEREF],
        "Finishes writing the incoming payload; true for the last workgroup to do so.",
        (),
        SCALAR,
        reads=ANY_MEMORY,
        writes=ANY_MEMORY,
        convergent=True,
    ),
    pure(
        "convert_alu_types",
        [VALUE],
        VECTOR,
        "Converts a number, with a choice of rounding and saturation.",
        (ix.SRC_TYPE, ix.DEST_TYPE, ix.ROUNDING_MODE, ix.SATURATE, ix.FP_MATH_CTRL),
        diverges="sources",
    ),
    query(
        "shader_clock",
        [],
        Result(2, (32,)),
        "A 64-bit time stamp, low word first.",
        (ix.MEMORY_SCOPE,),
        ANY_MEMORY,
        diverges="never",
    ),
    action(
        "printf",
        ["deref"],
        "Prints a struct of arguments by a format string.",
        (ix.FMT_IDX,),
        WORD,
        reads=ANY_MEMORY,
        writes=memory("global"),
        older_source_counts=(2,),
    ),
    action("debug_break", [], "Stops in a debugger.", reads=ANY_MEMORY, writes=NO_MEMORY),
    query("nop", [], None, "Does nothing."),
    _inert("use", [VALUE], "Keeps a value alive, and does nothing else."),
    _inert("unit_test_uniform_input", [], "A test's input that all invocations share.", ix.BASE, result=VECTOR),
    _inert("unit_test_divergent_input", [], "A test's input that differs by invocation.", ix.BASE, result=VECTOR),
    _inert("unit_test_output", [VALUE], "A test's output.", ix.BASE),
    _inert(
        "unit_test_assert_eq",
        [Source("first", VARIABLE), Source("second", VARIABLE)],
        "A test's claim that two values are equal.",
    ),
)
