// vulkan1.1
#extension GL_EXT_terminate_invocation : require
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) pervertexEXT in float corners[3];
layout(location = 0) out mediump vec4 o;
void main() {
    if (corners[1] > 0.0) terminateInvocation;
    o = vec4(1);
    gl_FragDepth = corners[0];
}
