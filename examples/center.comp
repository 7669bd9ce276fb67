#version 450
// Subtracts from each sample the mean of its group of four.
// glslang -V examples/center.comp -o examples/center.spv

layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer Samples { float samples[]; };
layout(binding = 1) writeonly buffer Results { float results[]; };

float mean(uint first) {
    float sum = 0.0;
    for (uint i = 0; i < 4; i++)
        sum += samples[first + i];
    return sum / 4.0;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    results[index] = samples[index] - mean(index & ~3u);
}
