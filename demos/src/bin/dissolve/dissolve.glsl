#include <noise>
uniform float uBurnt; // 0..1

void surface(inout Surface s) {
    float left = 0.5 + 0.5 * fbm(3.0 * s.modelPosition, 3) - uBurnt;
    if (left < 0.0) discard;
    s.emissive += vec3(6.0, 1.6, 0.2) * (1.0 - smoothstep(0.0, 0.025, left));
}
