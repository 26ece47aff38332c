#include <noise>
uniform float uTime;
uniform vec2 uResolution;
varying vec2 vUv;

float noise(int kind, vec3 p) {
    if (kind == 0) return valueNoise(1.5 * p);         // random numbers on a grid, blended
    if (kind == 1) return 0.5 + 0.5 * simplexNoise(p); // smooth hills, with no grid to be seen
    if (kind == 2) return 1.0 - cellularNoise(p).x;    // how near the nearest of scattered points is
    return 0.5 + 0.8 * fbm(0.7 * p);                   // five sizes of noise, added up
}

void main() {
    // Time is the third dimension, so the pattern changes without sliding.
    vec3 p = vec3(7.0 * gl_FragCoord.xy / uResolution.y, 0.2 * uTime);
    float value = noise(int(4.0 * vUv.x), p);

    vec3 color = mix(vec3(0.04, 0.05, 0.2), vec3(0.55, 0.15, 0.5), smoothstep(0.0, 0.45, value));
    color = mix(color, vec3(1.0, 0.5, 0.3), smoothstep(0.35, 0.75, value));
    color = mix(color, vec3(1.0, 0.95, 0.7), smoothstep(0.65, 1.0, value));
    gl_FragColor = vec4(color * step(abs(fract(4.0 * vUv.x) - 0.5), 0.485), 1.0);
}
