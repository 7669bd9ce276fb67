// One bug of Mesa 26.2.3 for each value of BUG. docs/mesa-bugs.md lists them, and mesa_bugs.json has the inputs.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require

layout(local_size_x = 1) in;
layout(binding = 0) buffer Result { uint result; };
layout(binding = 1) buffer Words { uint word, low, high; };
layout(binding = 2) buffer Floats { float tiny, x, y, z; };

#if BUG == 9  // RoundingModeRTE
spirv_execution_mode(capabilities = [4467], 4462, 32);
spirv_execution_mode(capabilities = [4467], 4462, 64);
#elif BUG == 10  // SignedZeroInfNanPreserve
spirv_execution_mode(capabilities = [4466], 4461, 32);
#endif

void main() {
#if BUG == 1
    for (int n = 32; n < 33; n++)
        result = uint(pack64(uvec2(low, high)) << (-n & 63));
#elif BUG == 2
    for (int n = 32; n < 33; n++)
        result = uint(pack64(ivec2(low, high)) >> (-n & 63));
#elif BUG == 3
    precise float scaled = float(word >> 16) * (1.0 / 65535.0) * 65535.0;
    result = uint(scaled);
#elif BUG == 4
    precise float scaled = min(1.0, max(-1.0, float(int(word) >> 16) * (1.0 / 32767.0))) * 32767.0;
    result = uint(scaled);
#elif BUG == 5
    precise float scaled = min(1.0, max(-1.0, float(int(word << 24) >> 24) * (1.0 / 127.0))) * 127.0;
    result = uint(scaled);
#elif BUG == 6
    precise float twice = fract(fract(-tiny));
    result = floatBitsToUint(twice);
#elif BUG == 7
    precise float sum = x + (tiny - fract(x));
    result = floatBitsToUint(sum);
#elif BUG == 8
    double edge = -2147483648.5LF;
    result = int(trunc(edge));
#elif BUG == 9
    result = floatBitsToUint(float(double(pack64(uvec2(low, high)))));
#elif BUG == 10
    result = floatBitsToUint(floor(y) + float(0.0 < min(-y, fract(y))));
#elif BUG == 11
    result = findMSB(int(z));
#endif
}
