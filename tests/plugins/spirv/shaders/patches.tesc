#version 460
layout(vertices = 3) out;
layout(location = 0) in vec2 given[];
layout(location = 0) out vec2 passed[];
layout(location = 1) patch out float weight;

void main() {
    passed[gl_InvocationID] = given[gl_InvocationID].yx;
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();
    weight = passed[0].x;
    gl_TessLevelOuter[2] = gl_TessLevelInner[0] = 4.0;
}
