#version 460
layout(lines, invocations = 2) in;
layout(triangle_strip, max_vertices = 4) out;
layout(location = 0) out float along;

void main() {
    for (int i = 0; i < 4; i++) {
        gl_Position = gl_in[i / 2].gl_Position + float(gl_InvocationID);
        along = float(i);
        gl_Layer = gl_PrimitiveIDIn;
        EmitVertex();
    }
    EndPrimitive();
}
