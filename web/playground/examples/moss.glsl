// Hooks change one part of a lit material, and keep the rest. Drop a model here to see it overgrown.
#include <noise>

uniform float growth; // 0..1 = 0.55
uniform float uTime;

void vertex(inout Vertex v) {
    v.position.x += 0.03 * sin(4.0 * v.position.y + uTime);
}

void surface(inout Surface s) {
    float height = s.worldNormal.y + 0.6 * fbm(5.0 * s.worldPosition);
    float moss = smoothstep(0.0, 0.1, height - 1.0 + 1.5 * growth);
    s.color = mix(s.color * vec3(0.8, 0.5, 0.3), vec3(0.08, 0.25, 0.03), moss);
    s.roughness = mix(0.2, 1.0, moss);
}
