#include <noise>

varying vec2 vUv;

void main() {
    vec3 sea = vec3(0.1, 0.3, 0.6), land = vec3(0.9, 0.8, 0.5);
    float height = fbm(vUv * vec2(3.0, 2.0));
    gl_FragColor = vec4(vec3(0.5 + height), 1.0);
}
