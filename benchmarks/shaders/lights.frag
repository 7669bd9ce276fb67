#version 450
// Forward shading with 128 shadowed lights, each written out, as a material compiler does.
struct Light { vec3 position; float range; vec3 colour; int kind; vec3 axis; float cone; mat4 to_shadow; };
layout(binding = 0) uniform Scene { vec3 eye; int count; Light lights[128]; };
layout(binding = 1) uniform sampler2D albedo_map;
layout(binding = 2) uniform sampler2DArrayShadow shadows;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 colour;

float lobe(float n_dot_h, float roughness) {
    float r2 = roughness * roughness, d = n_dot_h * n_dot_h * (r2 - 1.0) + 1.0;
    return r2 / (3.14159 * d * d);
}

#define LIGHT(i) if (i < count) { \
    vec3 to_light = lights[i].position - position, l = normalize(to_light), h = normalize(l + v); \
    float strength = clamp(1.0 - length(to_light) / lights[i].range, 0.0, 1.0) * max(dot(n, l), 0.0); \
    if (lights[i].kind == 1) { \
        vec4 at = lights[i].to_shadow * vec4(position, 1.0); \
        strength *= smoothstep(lights[i].cone, 1.0, dot(-l, lights[i].axis)); \
        strength *= texture(shadows, vec4(at.xy / at.w, float(i), at.z / at.w)); \
    } \
    vec3 fresnel = mix(vec3(0.04), vec3(1.0), pow(1.0 - max(dot(v, h), 0.0), 5.0)); \
    sum += (albedo.rgb * (1.0 - fresnel) + fresnel * lobe(max(dot(n, h), 0.0), albedo.a)) * lights[i].colour * strength; }
#define FOUR(i) LIGHT(i) LIGHT(i + 1) LIGHT(i + 2) LIGHT(i + 3)
#define SIXTEEN(i) FOUR(i) FOUR(i + 4) FOUR(i + 8) FOUR(i + 12)

void main() {
    vec4 albedo = texture(albedo_map, uv);
    vec3 n = normalize(normal), v = normalize(eye - position), sum = vec3(0.0);
    SIXTEEN(0) SIXTEEN(16) SIXTEEN(32) SIXTEEN(48) SIXTEEN(64) SIXTEEN(80) SIXTEEN(96) SIXTEEN(112)
    colour = vec4(sum, 1.0);
}
