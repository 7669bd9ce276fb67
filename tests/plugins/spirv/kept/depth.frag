// vulkan1.0
layout(early_fragment_tests) in;
layout(depth_greater) out float gl_FragDepth;
layout(location = 0, component = 1) sample in float shade;
layout(location = 0, index = 1) out vec4 o;
layout(binding = 0, input_attachment_index = 1) uniform subpassInput below;
layout(binding = 1, r32f) restrict volatile writeonly uniform image2D marks;
layout(binding = 2) readonly buffer B { float limit; };
void main() {
    if (shade > limit) discard;
    imageStore(marks, ivec2(0), vec4(shade));
    o = subpassLoad(below);
}
