"""The model of subgroups and quads, beside lavapipe."""

import pytest
from modules import drawn, glsl, on_driver

import nirkit

FEATURES = ("basic", "vote", "arithmetic", "ballot", "shuffle", "shuffle_relative", "clustered", "quad")
EXTENSIONS = tuple(f"KHR_shader_subgroup_{name}" for name in FEATURES)
WHOLE = [
    "subgroupShuffleXor(n, 3u)",
    "subgroupShuffle(n, (lane * 3u + 1u) % gl_SubgroupSize)",
    "subgroupQuadBroadcast(n, 2u)",
    "subgroupQuadSwapHorizontal(n)",
    "subgroupQuadSwapVertical(n)",
    "subgroupQuadSwapDiagonal(n)",
]
IN_PART = [
    "subgroupAdd(n)",
    "subgroupMin(n)",
    "subgroupInclusiveXor(n)",
    "subgroupExclusiveAdd(n)",
    "uint(subgroupExclusiveMax(int(n)))",
    "subgroupClusteredAdd(n, 2u)",
    "subgroupBroadcastFirst(n)",
    "uint(subgroupElect())",
    "uint(subgroupAny(n > 90u)) + 2u * uint(subgroupAll(n > 9u)) + 4u * uint(subgroupAllEqual(n >> 6))",
    "subgroupBallot(n > 40u).x",
    "subgroupBallotBitCount(~subgroupBallot(n > 40u))",
    "subgroupBallotExclusiveBitCount(subgroupBallot(true))",
    "subgroupBallotFindMSB(subgroupBallot(true))",
    "gl_SubgroupGtMask.x ^ gl_SubgroupEqMask.x << 16",
]
COMPUTE = """layout(local_size_x = {}, local_size_y = {}) in;
    layout(binding = 0) buffer B {{ uint size; uint given[16]; uint found[]; }};
    void main() {{
        uint id = gl_LocalInvocationIndex, lane = gl_SubgroupInvocationID, n = given[id];
        if (id == 0u) size = gl_SubgroupSize;
        {}
    }}"""


def stored(values, start=0):
    return "".join(f"found[{16 * at}u + id] = {value};\n" for at, value in enumerate(values, start))


def assert_agree(module, count):
    data = [0, *(n * 37 % 101 for n in range(1, 17)), *[0] * 16 * count]
    case = {"buffers": {"0.0": {"type": "uint32", "data": data}}}
    expected = on_driver(module, case)
    size = expected["buffers"]["0.0"]["data"][0]
    assert nirkit.run(nirkit.parse(module), case | {"subgroup_size": size}) == expected


@pytest.mark.parametrize(
    "around",
    ["{}", "if (n % 3u != 0u) {{ {} }}", "for (uint i = 0u; ; i++) {{ {} if (i >= n % 4u) break; }}"],
    ids=["whole", "in a branch", "in a loop"],
)
def test_subgroups_give_what_the_driver_gives(around):
    body = stored(WHOLE) + around.format(stored(IN_PART, len(WHOLE)))
    assert_agree(glsl("comp", COMPUTE.format(16, 1, body), extensions=EXTENSIONS), len(WHOLE + IN_PART))


@pytest.mark.parametrize("group", ["quads", "linear"])
def test_derivatives_give_what_the_driver_gives(group):
    slopes = [f"floatBitsToUint(dFd{axis}Fine(float(n)))" for axis in "xy"]
    source = f"layout(derivative_group_{group}NV) in;\n" + COMPUTE.format(4, 4, stored(slopes))
    assert_agree(glsl("comp", source, extensions=(*EXTENSIONS, "NV_compute_shader_derivatives")), len(slopes))


VERTEX = """layout(location = 0) in vec2 position; layout(location = 1) in vec2 given; layout(location = 0) out vec2 uv;
    void main() { gl_Position = vec4(position, 0, 1); uv = given; }"""
FRAGMENT = """layout(location = 0) in vec2 uv; layout(location = 0) out vec4 colour;
    void main() {{
        float x = uv.x * uv.y * 64.0, r;
        bool gone = fract(uv.x * 23.0 + uv.y * 17.0) < 0.3;
        {}
        colour = vec4(r);
    }}"""
DEMOTE, HELPERS = "if (gone) demote;", "r = x + dFdxFine(float(helperInvocationEXT()));"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("r = dFdxFine(x);" + DEMOTE, DEMOTE + "r = dFdxFine(x);"),
        (HELPERS + DEMOTE, DEMOTE + HELPERS),
        ("r = abs(dFdyFine(x));", "r = abs(subgroupQuadSwapVertical(x) - x);"),
        ("r = abs(dFdyFine(x));", "r = abs(subgroupQuadSwapHorizontal(x) - x);"),
    ],
    ids=["a demote above a derivative", "a demote above a test for helpers", "the right swap", "the wrong swap"],
)
def test_a_quad_differs_just_if_the_picture_does(before, after):
    extensions = (*EXTENSIONS, "EXT_demote_to_helper_invocation")
    old, new = (glsl("frag", FRAGMENT.format(body), extensions=extensions) for body in (before, after))
    vertex = glsl("vert", VERTEX)
    picture = drawn((vertex, old), (vertex, new), "lavapipe")
    verdict = nirkit.compare(nirkit.parse(old), nirkit.parse(new))
    assert verdict.status in (["differs"] if picture == "differs" else ["proved", "equal"]), picture
