// vulkan1.2
#extension GL_EXT_buffer_reference_uvec2 : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16) buffer Node { vec4 value; mat4 turn; Node next; };
layout(push_constant) uniform P { Node first; uvec2 last; int count; };
void main() {
    Node node = count > 2 ? first : Node(last);
    for (int i = 0; i < count; i++) node = node.next;
    if (uvec2(node) != uvec2(0)) node.value = node.turn * first.value;
    node.next = Node(uvec2(0));
}
