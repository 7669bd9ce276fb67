#version 450

layout(location = 0) in vec4 position;
layout(location = 1) in float distance;
layout(location = 0) out float offset;

void main() {
    gl_Position = position;
    offset = distance;
}
