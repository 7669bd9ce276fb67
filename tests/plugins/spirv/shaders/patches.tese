#version 460
layout(triangles, fractional_odd_spacing, cw) in;
layout(location = 0) in vec2 passed[];
layout(location = 1) patch in float weight;

void main() {
    gl_Position = vec4(mix(passed[0], passed[2], gl_TessCoord.x), weight, gl_TessLevelOuter[1]);
}
