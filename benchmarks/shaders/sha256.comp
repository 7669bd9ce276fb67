#version 450
// One block of SHA-256 for each invocation, with the rounds written out, as hashing kernels are.
layout(local_size_x = 64) in;
layout(std430, binding = 0) readonly buffer Input { uint k[64]; uint start[8]; uint words[]; };
layout(std430, binding = 1) writeonly buffer Output { uint digests[]; };

uint rotate(uint x, uint n) { return (x >> n) | (x << (32u - n)); }

#define W(i) w[(i) & 15]
#define GROW(i) W(i) += (rotate(W(i + 1), 7u) ^ rotate(W(i + 1), 18u) ^ (W(i + 1) >> 3)) + W(i + 9) \
    + (rotate(W(i + 14), 17u) ^ rotate(W(i + 14), 19u) ^ (W(i + 14) >> 10));
#define LOAD(i) W(i) = words[16u * gl_GlobalInvocationID.x + i];
#define ROUND(NEXT, i, a, b, c, d, e, f, g, h) NEXT(i) \
    h += (rotate(e, 6u) ^ rotate(e, 11u) ^ rotate(e, 25u)) + ((e & f) ^ (~e & g)) + k[i] + W(i); d += h; \
    h += (rotate(a, 2u) ^ rotate(a, 13u) ^ rotate(a, 22u)) + ((a & b) ^ (a & c) ^ (b & c));
#define EIGHT(NEXT, i) \
    ROUND(NEXT, i, a, b, c, d, e, f, g, h) ROUND(NEXT, i + 1, h, a, b, c, d, e, f, g) \
    ROUND(NEXT, i + 2, g, h, a, b, c, d, e, f) ROUND(NEXT, i + 3, f, g, h, a, b, c, d, e) \
    ROUND(NEXT, i + 4, e, f, g, h, a, b, c, d) ROUND(NEXT, i + 5, d, e, f, g, h, a, b, c) \
    ROUND(NEXT, i + 6, c, d, e, f, g, h, a, b) ROUND(NEXT, i + 7, b, c, d, e, f, g, h, a)

void main() {
    uint w[16];
    uint a = start[0], b = start[1], c = start[2], d = start[3], e = start[4], f = start[5], g = start[6], h = start[7];
    EIGHT(LOAD, 0) EIGHT(LOAD, 8) EIGHT(GROW, 16) EIGHT(GROW, 24)
    EIGHT(GROW, 32) EIGHT(GROW, 40) EIGHT(GROW, 48) EIGHT(GROW, 56)
    uint state[8] = uint[](a, b, c, d, e, f, g, h);
    for (uint i = 0u; i < 8u; i++)
        digests[8u * gl_GlobalInvocationID.x + i] = start[i] + state[i];
}
