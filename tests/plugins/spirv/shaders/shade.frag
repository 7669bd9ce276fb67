#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_ARB_sparse_texture2 : require
layout(early_fragment_tests) in;
layout(binding = 0) uniform texture2D pictures[];
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) uniform sampler2DArrayShadow shadows;
layout(set = 2, binding = 0, r32ui) coherent uniform uimage2D counts;
layout(location = 0) centroid in vec4 point;
layout(location = 1) flat in int which;
layout(location = 0) out vec4 color;

void main() {
    vec4 texel = texture(nonuniformEXT(sampler2D(pictures[which], nearest)), point.xy);
    if (texel.a < 0.25)
        demote;
    if (texel.r < 0.125)
        discard;
    vec4 far;
    if (sparseTexelsResidentARB(sparseTextureLodARB(sampler2D(pictures[0], nearest), point.zw, 2.0, far)))
        texel += far;
    imageAtomicAdd(counts, ivec2(gl_FragCoord.xy), 1u);
    color = texel * texture(shadows, point) + vec4(textureSize(shadows, 0), gl_FrontFacing);
}
