// vulkan1.2
#extension GL_QCOM_image_processing : require
layout(binding = 0) uniform sampler2D source;
layout(binding = 1) uniform sampler2DArray weights;
layout(binding = 2) uniform sampler2D target;
layout(binding = 3) uniform sampler2D reference;
layout(location = 0) out vec4 o;
void main() {
    o = textureWeightedQCOM(source, gl_FragCoord.xy, weights);
    o += textureBlockMatchSADQCOM(target, uvec2(0), reference, uvec2(1), uvec2(2));
}
