#include <noise>
uniform float uTime;
void vertex(inout Vertex v) {
    v.position += 0.025 * v.normal * simplexNoise(2.5 * v.position + 0.3 * uTime);
}
void surface(inout Surface s) {
    vec2 cells = cellularNoise(4.5 * s.localPosition);
    float crack = 1.0 - smoothstep(0.0, 0.09, cells.y - cells.x);
    float heat = smoothstep(-0.5, 0.6, simplexNoise(0.8 * s.localPosition - 0.25 * uTime));
    s.emissive = crack * crack * heat * vec3(11.0, 1.1, 0.08);
    s.roughness = mix(0.3, 0.6, crack + cells.x * 0.5);
}
