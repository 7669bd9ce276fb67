// vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_query : require
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap, r32ui) coherent uniform uimage2D counters[];
layout(descriptor_heap, rgba8) writeonly uniform image2D marks[];
layout(descriptor_heap) uniform accelerationStructureEXT worlds[];
layout(descriptor_heap) readonly buffer B { int picks[]; } buffers[];
layout(location = 0) flat in int at;
layout(location = 0) out vec4 o;
void main() {
    int pick = buffers[at].picks[buffers[2].picks.length() - 1];
    o = texture(sampler2D(textures[pick], samplers[1]), gl_FragCoord.xy);
    o.x += imageAtomicAdd(counters[pick], ivec2(0), 1u) + imageLoad(counters[0], ivec2(1)).x;
    imageStore(marks[at], ivec2(0), o);
    rayQueryEXT query;
    rayQueryInitializeEXT(query, worlds[at], 0, 1, vec3(0), 0.0, o.xyz, 1.0);
    o.y += float(rayQueryProceedEXT(query));
}
