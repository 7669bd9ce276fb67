#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(local_size_x = 4) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { Node next; int16_t small; u8vec2 bytes; double wide; };
layout(binding = 0) buffer Root { Node first; uint count; float16_t halves[]; };

void main() {
    Node node = first.next;
    node.wide = double(int64_t(node.small) << node.bytes.y) + double(halves[halves.length() - 1]);
    atomicStore(count, subgroupAdd(count), gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
