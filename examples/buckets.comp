#version 450
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) readonly buffer Samples { uint samples[]; };
layout(set = 0, binding = 1) writeonly buffer Buckets { uint buckets[]; };

uint bucket_of(uint value) { return value / 16u; }

void main() {
    uint at = gl_GlobalInvocationID.x;
    buckets[at] = bucket_of(samples[at]);
}
