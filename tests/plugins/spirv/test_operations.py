"""What the reader expands is written as SPIR-V's own operation again."""

import re
from collections import Counter

import pytest
from modules import DRIVERS, assert_valid, disassembled, glsl, on_driver, through

import nirkit

INPUTS = """layout(binding = 0) uniform U { mat4 m, n; mat3 t; mat2 w; vec4 a, b, c; float x, y; int i, j; ivec4 k; };
    layout(location = 0) out vec4 o;
    """
UNARY = "radians degrees tan asin acos atan sinh cosh tanh asinh acosh atanh exp log round normalize"
EXPRESSIONS = [
    *(f"{name}(a)" for name in UNARY.split()),
    *("atan(a, b)", "step(a, b)", "min(a, b)", "max(a, x)", "clamp(a, b, c)", "clamp(a, 0.0, 1.0)", "mix(a, b, c)"),
    *("smoothstep(a, b, c)", "smoothstep(0.25, 0.75, a)", "smoothstep(0.0, 1.0, a)", "smoothstep(0.0, 4.0, a) + b"),
    *("reflect(a, b)", "refract(a, b, x)", "refract(a, b, 0.5)", "faceforward(a, b, c)", "normalize(a).yzyz"),
    *("vec4(length(a.xy), distance(a.xyz, vec3(1, 2, 3)), a[i], determinant(t))", "cross(a.xyz, b.xyz).xyzz"),
    *("cross(a.xyz, vec3(0, 1, 2)).xyzz", "vec4(clamp(k, i, j))", "vec4(k / i % j << i)", "vec4(determinant(m))"),
    *("m * a", "a * m", "m * n * a", "m * vec4(a.xyz, 1.0)", "(m * a).xzxz", "inverse(m) * a", "a * b + c"),
    *("(inverse(t) * a.xyz).xyzz", "(inverse(w) * a.xy).xyxy", "(m * x) * a", "outerProduct(a, b) * c"),
]
MOVES = {"Load", "Store", "AccessChain", "CompositeExtract", "CompositeConstruct", "CompositeInsert", "VectorShuffle"}
FRAME = {"Function", "Label", "Return", "FunctionEnd", "Variable", "Bitcast"}


def operations(module):
    """Those that compute, with an extended one by its own name."""
    body = disassembled(module).partition("= OpFunction ")[2]
    names = [own or core for own, core in re.findall(r"OpExtInst %\w+ %\w+ (\w+)|\bOp(\w+)", body)]
    return Counter(name for name in names if name not in MOVES | FRAME)


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_an_operation_comes_out_as_itself(expression):
    old = glsl("frag", f"{INPUTS} void main() {{ o = {expression}; }}")
    assert operations(through(old)) == operations(old)


@pytest.mark.parametrize(
    "expression",
    [
        *EXPRESSIONS,
        "a / length(a)",
        "acos(-a) * 2.0 * 3.0",
        "atan(a, vec4(2))",
        "m * vec4(x, 0, y, 0)",
        "a * 1.0 - 0.0",
    ],
)
def test_what_feeds_an_invariant_output_stays_the_same_operations(expression):
    old = glsl("vert", f"{INPUTS} invariant o; void main() {{ vec4 kept = {expression}; o = kept; }}")
    assert operations(through(old)) == operations(old)


def test_only_what_feeds_an_invariant_output_is_held():
    source = f"{INPUTS} invariant gl_Position; void main() {{ gl_Position = a * x * 1.0; o = b * y * 1.0; }}"
    assert operations(through(glsl("vert", source)))["VectorTimesScalar"] == 3


def test_what_is_precise_stays_the_same_operations():
    old = glsl("frag", f"{INPUTS} void main() {{ precise vec4 p = m * vec4(a.xy, 0, 1) * 1.0 + b * -c; o = p; }}")
    new = through(old)
    assert operations(new) == operations(old)
    assert disassembled(new).count("NoContraction") == disassembled(old).count("NoContraction")


def test_a_derivative_width_comes_out_as_itself():
    old = glsl("frag", f"{INPUTS} void main() {{ o = fwidth(gl_FragCoord) + fwidthFine(gl_FragCoord * a); }}")
    assert operations(through(old)) == operations(old)


@pytest.mark.parametrize("expression", ["min(max(a, b), c)", "clamp(max(a, 5.0), 0.0, x)"])
def test_no_clamp_is_made_whose_limits_may_be_out_of_order(expression):
    assert "FClamp" not in operations(through(glsl("frag", f"{INPUTS} void main() {{ o = {expression}; }}")))


def test_what_a_pass_took_apart_stays_apart():
    shader = nirkit.optimize(glsl("frag", f"{INPUTS} void main() {{ o = normalize(a); }}"))
    (root,) = shader.entrypoint.instructions("fsqrt")
    root.replace_with(nirkit.Builder(before=root).frsq(root.sources[0]))
    module = nirkit.emit(shader, "spirv")
    assert_valid(module)
    assert set(operations(module)) == {"Dot", "InverseSqrt", "FDiv"}


def test_a_division_is_not_run_where_a_branch_kept_it_from_zero():
    old = glsl("frag", f"{INPUTS} void main() {{ int q = 0; if (j != 0) q = i / j; o = vec4(q); }}")
    assert re.search(r"(?s)OpBranchConditional.*OpSDiv", disassembled(through(old)))


def test_a_composite_is_moved_whole():
    source = """struct S { mat4 m; vec2 v[3]; };
        layout(binding = 0, std140) uniform U { S from; };
        layout(binding = 1, std430) buffer B { S to; };
        void main() { to = from; }"""
    text = disassembled(through(glsl("comp", source)))
    assert [text.count(name) for name in ("OpLoad", "OpCopyLogical", "OpStore")] == [1, 1, 1]


@pytest.mark.parametrize("driver", DRIVERS)
def test_parts_that_are_read_or_written_in_between_are_not_moved_whole(driver):
    source = """layout(binding = 0) buffer B { int p[2], q[2], r[2], i; };
        void main() {
            int first = p[0]; p[i] = 9; q[0] = first; q[1] = p[1];
            int t[2]; t[i] = 4; t[0] = q[0]; int seen = t[i - 1]; t[1] = q[1]; r[0] = seen; r[1] = t[i];
        }"""
    case = {"buffers": {"0.0": {"type": "int32", "data": [1, 2, 0, 0, 0, 0, 1]}}}
    assert on_driver(through(glsl("comp", source)), case, driver)["buffers"]["0.0"]["data"] == [1, 9, 1, 9, 1, 9, 1]


SWITCHES = [
    "case 0: r = 5; break; case 1: case 7: r = x * x; break; case -2: r = 8; break;",
    "case 0: r += 2; case 1: r *= 3; break; default: r = 9; case 4: r -= x; break; case 5: break;",
    "case 1: if (n == 1) break; r += 4; case 2: r += 7; continue; case 3: v[0] = r; return; default: r ^= 5;",
    "".join(f"case {3 * at}: r += x * {at + 2}; break;" for at in range(40)) + "default: r = -r;",
]


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("cases", SWITCHES, ids=range(len(SWITCHES)))
def test_a_switch_comes_out_as_one(cases, driver):
    source = f"""layout(binding = 0) buffer B {{ int v[]; }};
        void main() {{
            uint me = gl_WorkGroupID.x + 1;
            int x = v[me], r = 1;
            for (int n = 0; n < 2; n++) {{ switch (x) {{ {cases} }} r++; }}
            v[me] = r;
        }}"""
    old = glsl("comp", source)
    new = through(old)
    assert len(re.findall(r"OpSwitch %\w+ %\w+ \S", disassembled(new))) == 1
    case = {"workgroups": [14, 1, 1], "buffers": {"0.0": {"type": "int32", "data": [0, *range(-2, 9), 57, 60, 117]}}}
    assert on_driver(new, case, driver) == on_driver(old, case, driver)
