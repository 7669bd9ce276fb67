import pytest

import nirkit
from nirkit import Builder, ImageDim, Shader, Variable, fetch_texel, sample_texture, texture_size, type_named


def start(type):
    shader = Shader("MESA_SHADER_FRAGMENT")
    texture = shader.add_variable(Variable("t", type_named(type), "uniform", location="~0, 0, 0"))
    build = Builder(shader.add_function("main", attributes=["entrypoint"]))
    return shader, build, texture, build.load_frag_coord()


def test_the_builders_work_out_operation_and_result():
    shader, build, texture, at = start("isampler2DArray")
    point, slope = at.swizzled("xyz"), at.swizzled("xy")
    made = [
        sample_texture(build, texture, point),
        sample_texture(build, texture, point, lod=2),
        sample_texture(build, texture, point, gradients=(slope, slope)),
        fetch_texel(build, texture, build.f2i32(point)),
        texture_size(build, texture),
    ]
    made.append(texture_size(build, made[0], lod=1))
    assert [(tex.opcode, tex.components) for tex in made] == [
        *[(opcode, 4) for opcode in ("tex", "txl", "txd", "txf")],
        *[("txs", 3)] * 2,
    ]
    assert {(tex.dim, tex.is_array, tex.result_type) for tex in made} == {(ImageDim.D2, True, "int32")}
    assert made[1].source("lod").constant == (0x40000000,)
    assert not nirkit.validate(shader, strict=True)
    with pytest.raises(ValueError, match="only one of"):
        sample_texture(build, texture, point, lod=0.0, bias=1.0)


def test_sources_come_and_go_and_take_swizzles():
    shader, build, texture, at = start("sampler2DShadow")
    tex = sample_texture(build, texture, at.swizzled("xy"), comparator=0.5)
    tex.set_source("projector", at.swizzled("w"))
    tex.source("coord").set(at.swizzled("yx"))
    assert tex.remove_source("comparator").constant == (0x3F000000,)
    assert tex.kinds == ("texture_deref", "sampler_deref", "coord", "projector")
    assert "mov %0.yx" in str(shader)
    assert not nirkit.validate(shader)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("%uv (coord)", "%at (coord)", "expected 2 components in the coord"),
        ("%q (projector)", "%uv (projector)", "expected 1 component in the projector"),
        ("(projector)", "(projecter)", "did you mean 'projector'"),
        ("(float32)", "(flaot32)", "did you mean 'float32'"),
    ],
)
def test_the_validator_rejects(old, new, message):
    text = """decl_var uniform INTERP_MODE_NONE none sampler2D t (~0, 0, 0)
        %t = deref_var &t
        %at = @load_frag_coord
        %uv = mov %at.xy
        %q = mov %at.w
        32x4 %r = (float32)tex %t (texture_deref), %t (sampler_deref), %uv (coord), %q (projector), 2D"""
    assert not nirkit.validate(nirkit.parse(text), strict=True)
    found = nirkit.validate(nirkit.parse(text.replace(old, new)), strict=True)
    assert any(message in fault.message and fault.severity == "error" for fault in found), found
