import re
import subprocess
import sys

import pytest
from commands import command
from modules import assembled, disassembled, glsl, on_driver, through, tool

import nirkit

SIZED = """layout(local_size_x_id = 0, local_size_y = 2) in;
    layout(constant_id = 1) const int COUNT = 3;
    layout(constant_id = 2) const bool FLIP = false;
    layout(constant_id = 3) const float SCALE = 2.0;
    layout(constant_id = 9) const uint UNUSED = 7;
    const int MORE = COUNT + 1;
    const ivec2 PAIR = ivec2(COUNT * 2, FLIP ? -1 : 1);
    layout(binding = 0) buffer B { int v[]; };
    shared int tile[gl_WorkGroupSize.x * 2];
    int last(int values[MORE]) { return values[COUNT]; }
    void main() {
        uint me = gl_LocalInvocationIndex;
        int own[MORE];
        for (int i = 0; i <= COUNT; i++) own[i] = v[me] * i;
        tile[me] = last(own) + PAIR.x / PAIR.y;
        barrier();
        v[me] = int(SCALE * tile[FLIP ? tile.length() - 1 - me : me]) + (COUNT << 2) % 5;
    }"""
CASE = {"buffers": {"0.0": {"type": "int32", "data": list(range(1, 9))}}}


def set_as(module, values):
    return tool("spirv-opt", "--set-spec-const-default-value", values, "-", given=module)


@pytest.mark.parametrize("target", ["vulkan1.0", "vulkan1.3"])  # the second has LocalSizeId
@pytest.mark.parametrize("values", ["0:1", "0:4 1:6", "0:3 1:1 2:true 3:0.5"])
def test_constants_can_still_be_set(values, target):
    old = glsl("comp", SIZED, target=target)
    assert on_driver(set_as(through(old), values), CASE) == on_driver(set_as(old, values), CASE)


@pytest.mark.parametrize(
    ("values", "by_name"),
    [("0:1", {}), ("0:3 1:1 2:true 3:0.5", {"specialization constant 0": 3, "COUNT": 1, "FLIP": True, "SCALE": 0.5})],
)
def test_a_case_sets_constants(values, by_name):
    module = glsl("comp", SIZED)
    result = nirkit.run(nirkit.parse(module), CASE | {"uniforms": by_name})
    assert result == on_driver(set_as(module, values), CASE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("v[0] *= SCALE", "v[0] /= SCALE"),
        ("v[0] = ON ? 1 : 2", "v[0] = 1"),
        ("v[0] = gl_WorkGroupSize.x", "v[0] = 1"),
        ("v[gl_LocalInvocationID.x] = 1", "v[0] = 1"),
        ("float a[N]; a[0] = 1; v[0] = first(a)", "v[0] = 2"),
    ],
)
def test_the_verifier_takes_constants_as_inputs(old, new):
    """The two sides agree at the defaults, but for the last, where an array of open length must really be copied."""
    head = """layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const float SCALE = 1.0;
        layout(constant_id = 2) const bool ON = true;
        layout(constant_id = 3) const int N = 2;
        layout(binding = 0) buffer B { float v[]; };
        float first(float a[N]) { return a[0]; }"""
    before, after = (nirkit.parse(glsl("comp", f"{head} void main() {{ {body}; }}")) for body in (old, new))
    verdict = nirkit.compare(before, after)
    assert verdict.status == "differs"
    assert nirkit.run(before, verdict.case) != nirkit.run(after, verdict.case)
    assert nirkit.compare(before, nirkit.optimize(before)).status in ("proved", "equal")


def test_reflection_sees_each_constant_with_its_type_default_and_name():
    def declared(module):
        return set(re.findall(r"%[A-Z]+ = OpSpecConstant(?:True|False| .*)|%[A-Z]+ SpecId \d+", disassembled(module)))

    old = glsl("comp", SIZED)
    assert len(declared(old)) == 8
    assert declared(through(old)) == declared(old)


def test_the_ir_tells_what_depends_on_a_constant():
    shader = nirkit.parse(str(nirkit.parse(glsl("comp", SIZED))))
    assert shader.spec_constants[3] == ("float", 0x40000000, "SCALE")
    assert [nirkit.specialized(extent, {0: 5}) for extent in shader.spec_workgroup_size] == [5, 2, 1]
    tile = next(variable for variable in shader.variables if variable.name == "tile").type
    assert (tile.length, nirkit.specialized(tile.spec_length, {0: 5})) == (0, 10)


def test_the_python_backend_builds_it_again():
    shader = nirkit.parse(glsl("comp", SIZED))
    assert subprocess.check_output([sys.executable, "-c", nirkit.emit(shader, "python")], text=True) == str(shader)


def test_specialize_fixes_only_what_it_names(tmp_path):
    (tmp_path / "a.spv").write_bytes(glsl("comp", SIZED))

    def left_open(*flags):
        return re.findall(r"spec_constant\[(\d+)\]", command("nir-opt", tmp_path / "a.spv", *flags).stdout)

    assert left_open() == ["0", "1", "2", "3", "9"]
    assert left_open("--specialize=1=4", "--specialize=9=0") == ["0", "2", "3"]
    assert left_open("--specialize=defaults") == []
    fixed = command("nir-opt", tmp_path / "a.spv", "--specialize=0=4", "--specialize=defaults").stdout
    assert "workgroup_size: 4, 2, 1" in fixed
    assert "int[8] tile" in fixed


def test_specialize_does_not_pass_over_text_in_silence(tmp_path):
    (tmp_path / "a.nir").write_text(str(nirkit.parse(glsl("comp", SIZED))))
    done = command("nir-opt", tmp_path / "a.nir", "--specialize=defaults")
    assert (done.returncode, "not on text" in done.stderr) == (1, True)


@pytest.mark.parametrize(("old", "new"), [("constant_id = 3", "constant_id = 4"), ("x * 2]", "x * COUNT]")])
def test_nir_diff_sees_a_changed_constant(old, new, tmp_path):
    (tmp_path / "a.spv").write_bytes(glsl("comp", SIZED))
    (tmp_path / "b.spv").write_bytes(glsl("comp", SIZED.replace(old, new)))
    done = command("nir-diff", "--ignore-header", "a.spv", "b.spv", cwd=tmp_path)
    assert done.returncode == 1
    assert re.search(r"(?m)^\+.*(spec_id=4|tile.*spec\(1,3\))", done.stdout)


def test_what_cannot_stay_open_names_the_flag():
    source = """#pragma use_vulkan_memory_model
        layout(constant_id = 5) const int SIDE = 16;
        layout(binding = 0) buffer B { float v[]; };
        void main() {
            coopMatStore(coopmat<float, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseAccumulator>(1.0), v, 0, 16, 0);
        }"""
    module = glsl("comp", source, extensions=("KHR_cooperative_matrix", "KHR_memory_scope_semantics"))
    with pytest.raises(nirkit.NirError, match="--specialize 5=VALUE or --specialize=defaults"):
        nirkit.parse(module)
    assert "OpCooperativeMatrixStoreKHR" in disassembled(through(module, specialize={5: 8}))


def test_a_pass_that_needs_the_length_names_the_flag():
    with pytest.raises(nirkit.NirError, match="--specialize"):
        nirkit.optimize(glsl("comp", SIZED), "default,lower-explicit-io")


def test_an_offset_of_a_texture_may_be_open():
    source = """layout(constant_id = 0) const int STEP = 1;
        layout(binding = 0) uniform sampler2D image;
        layout(location = 0) out vec4 o;
        void main() { o = textureOffset(image, gl_FragCoord.xy, ivec2(STEP, -STEP)); }"""
    assert "ConstOffset" in disassembled(through(glsl("frag", source)))


def test_an_initializer_may_be_open():
    module = assembled("""OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %main "main" %out
        OpDecorate %out Location 0
        OpDecorate %k SpecId 2
        %void = OpTypeVoid
        %fn = OpTypeFunction %void
        %int = OpTypeInt 32 1
        %ptr = OpTypePointer Output %int
        %k = OpSpecConstant %int 5
        %out = OpVariable %ptr Output %k
        %main = OpFunction %void None %fn
        %1 = OpLabel
        OpReturn
        OpFunctionEnd""")
    assert re.search(r"(?s)(%\w+) = OpSpecConstant %int 5.*OpStore %\w+ \1\n", disassembled(through(module)))


@pytest.mark.parametrize(
    "line", ["spec_workgroup_size: spec(0,1) 2", "spec_constant[0]: int", "decl_var shared int[] a  // length=spec(0"]
)
def test_faulty_text_gets_a_located_message(line):
    with pytest.raises(nirkit.NirError, match=r":2:\d+: error: expected a value such as"):
        nirkit.parse(f"shader: MESA_SHADER_COMPUTE\n{line}\n%a = undefined")
