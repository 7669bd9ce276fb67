// vulkan1.3
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer B {
    f16vec2 halves; i16vec2 shorts; u8vec4 bytes; int pick;
    f16vec2 two; i16vec2 swapped; u8vec4 low; float sum;
};
void main() {
    float scale = 2.0;
    two = f16vec2(vec2(scale, -scale));
    swapped = i16vec2(pick > 0 ? ivec2(shorts).yx : ivec2(-3));
    low = u8vec4(uvec4(uvec4(bytes).wz, 1, 255));
    sum = vec2(halves).y + float(ivec2(shorts).y) + float(uvec4(bytes).w);
}
