// Mesa claims too short a range for a column of a row-major matrix: see docs/mesa-bugs.md.
#version 450

layout(local_size_x = 1) in;
layout(binding = 0) buffer Result { vec4 result; };
layout(binding = 1, row_major) uniform Matrices { mat4 matrix; };

void main() {
    result = matrix[1];
}
