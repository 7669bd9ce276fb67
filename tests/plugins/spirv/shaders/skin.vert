#version 460
struct Bone { mat3x4 pose; vec2 range[2]; };
layout(set = 1, binding = 2, std140) uniform Scene { layout(row_major) mat4 view; float time; Bone bones[3]; } scene;
layout(push_constant) uniform Push { layout(offset = 16) vec3 shift; } push;
layout(location = 0) in vec4 position;
layout(location = 1) in ivec2 joints;
layout(location = 2) out Varyings { flat int joint; noperspective vec3 normal; mat2 turn; } varyings;

void main() {
    Bone bone = scene.bones[joints.x % 3];
    vec3 moved = position * bone.pose + push.shift * bone.range[gl_VertexIndex & 1].y;
    precise vec4 clip = scene.view * vec4(moved, 1.0);
    gl_Position = clip;
    gl_ClipDistance[1] = dot(moved, moved) - float(gl_InstanceIndex);
    varyings.joint = joints.y;
    varyings.normal = normalize(cross(moved, position.xyz));
    varyings.turn = inverse(mat2(cos(scene.time), 2.0, 0.5, 3.0));
}
