// Makes dusk.png: trefoil render assets/dusk.frag -o assets/dusk.png --size 960x640
#include <noise>
varying vec2 vUv;

vec3 land(vec2 p) {
    vec3 color = mix(vec3(1.0, 0.72, 0.42), vec3(0.9, 0.36, 0.45), smoothstep(0.1, 0.42, p.y));
    color = mix(color, vec3(0.24, 0.17, 0.45), smoothstep(0.3, 0.72, p.y));
    float sun = distance(p, vec2(0.88, 0.33));
    color = mix(color + 0.3 * exp(-7.0 * sun), vec3(1.0, 0.96, 0.8), 1.0 - smoothstep(0.098, 0.101, sun));
    for (float i = 0.0; i < 4.0; i++) {
        float valley = 0.25 + abs(p.x - 0.85);
        float ridge = 0.2 - 0.075 * i + valley * (0.17 + 0.12 * fbm(vec2(1.8 * p.x, 7.0 * i)));
        vec3 rock = mix(vec3(0.78, 0.36, 0.47), vec3(0.09, 0.08, 0.24), i / 3.0);
        rock = mix(rock, vec3(1.0, 0.6, 0.5), 0.25 * smoothstep(0.0, 0.2, ridge - p.y));
        color = mix(rock, color, smoothstep(-0.001, 0.001, p.y - ridge));
    }
    return color;
}

void main() {
    vec2 p = vec2(1.5 * vUv.x, vUv.y - 0.34);
    vec3 lake = land(vec2(p.x, -1.4 * p.y)) * vec3(0.92, 0.76, 0.82);
    gl_FragColor = vec4(p.y > 0.0 ? land(p) : lake, 1.0);
}
