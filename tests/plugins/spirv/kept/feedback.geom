// vulkan1.1
layout(lines_adjacency, invocations = 2) in;
layout(points, max_vertices = 1) out;
layout(location = 0, stream = 1, xfb_buffer = 1, xfb_stride = 16, xfb_offset = 0) invariant out vec4 o;
void main() { o = gl_in[3].gl_Position; EmitStreamVertex(1); }
