"""Ray-tracing pipelines and ray queries."""

from nirkit.core.ops import indices as ix
from nirkit.core.ops.intrinsic import ANY, ANY_MEMORY, NO_MEMORY, STACK, Index, Intrinsic, Result, Source
from nirkit.core.ops.intrinsics.shapes import ANSWER, VALUE, VECTOR, Sources, action, load, memory, store

_SCENE = (Source("acceleration_structure", ANY), "flags", "cull_mask")
_RAY = (Source("origin", 3), "t_min", Source("direction", 3), "t_max")
_PAYLOAD = Source("payload", ANY)
_TRACE = (*_SCENE, "sbt_offset", "sbt_stride", "miss_index", *_RAY, _PAYLOAD)
_CALLABLE = ("sbt_index", _PAYLOAD)
_RESUME = (ix.CALL_IDX, ix.STACK_SIZE)
_STACK_SLOT = (ix.BASE, ix.ALIGN_MUL, ix.ALIGN_OFFSET)
_QUERY = Source("query", ANY)


def _transfer(name: str, sources: Sources, doc: str, *indices: Index, result: Result | None = None) -> Intrinsic:
    """Control passes to other shaders, which may do anything."""
    return action(name, sources, doc, indices, result, reads=ANY_MEMORY, writes=ANY_MEMORY)


def _query_step(name: str, sources: Sources, doc: str, result: Result | None = None) -> Intrinsic:
    return action(f"rq_{name}", [_QUERY, *sources], doc, (), result, reads=memory(0, "global"), writes=memory(0))


RAYS = (
    _transfer("trace_ray", _TRACE, "Traces a ray and runs the shaders that it meets."),
    _transfer("execute_callable", _CALLABLE, "Runs a callable shader."),
    _transfer("report_ray_intersection", ["t", "hit_kind"], "Offers a hit; true if it is accepted.", result=ANSWER),
    _transfer("accept_ray_intersection", [], "Ends an any-hit shader and keeps the hit."),
    _transfer("ignore_ray_intersection", [], "Ends an any-hit shader and drops the hit."),
    _transfer("terminate_ray", [], "Ends an any-hit shader, keeps the hit and stops the search."),
    _transfer("rt_trace_ray", _TRACE, "As trace_ray, in a shader that is split at its calls.", *_RESUME),
    _transfer(
        "rt_execute_callable", _CALLABLE, "As execute_callable, in a shader that is split at its calls.", *_RESUME
    ),
    _transfer("rt_resume", [], "Marks where a split shader goes on after a call.", *_RESUME),
    load(
        "load_stack",
        [],
        "Restores a value after a shader call.",
        (*_STACK_SLOT, ix.CALL_IDX, ix.VALUE_ID),
        memory(STACK),
    ),
    store(
        "store_stack",
        [VALUE],
        "Saves a value before a shader call.",
        (*_STACK_SLOT, ix.WRITE_MASK, ix.CALL_IDX, ix.VALUE_ID),
        memory(STACK),
    ),
    _query_step("initialize", [*_SCENE, *_RAY], "Starts a ray query."),
    _query_step("proceed", [], "Searches on; true if there is a candidate to look at.", ANSWER),
    _query_step("confirm_intersection", [], "Accepts the candidate triangle."),
    _query_step("generate_intersection", ["t"], "Accepts a hit within the candidate box."),
    _query_step("terminate", [], "Stops a ray query."),
    action(
        "rq_load",
        [_QUERY],
        "Reads a property of a ray query.",
        (ix.RAY_QUERY_VALUE, ix.COMMITTED, ix.COLUMN),
        VECTOR,
        reads=memory(0, "global"),
        writes=NO_MEMORY,
        older_source_counts=(2,),
    ),
)
