// Shades by how many bits an offset takes. Mesa gets a negative power of two wrong: see docs/mesa-bugs.md.
#version 450

layout(location = 0) in float offset;
layout(location = 0) out vec4 colour;

void main() {
    int bits = findMSB(int(offset));
    colour = vec4(vec3(bits) / 8.0, 1.0);
}
