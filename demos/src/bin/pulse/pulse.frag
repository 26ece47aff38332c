uniform float uTime; // seconds; trefoil fills it
varying vec2 vUv;

void main() {
    float swell = 0.12 * sin(5.0 * vUv.x + uTime) + 0.05 * sin(9.0 * vUv.x - 1.7 * uTime);
    // Red, green and blue each follow a wave, a little out of step.
    vec3 wave = cos(3.2 * (vUv.y + swell) + 0.4 * uTime + vec3(-0.9, 0.5, -2.4));
    gl_FragColor = vec4(vec3(0.6, 0.45, 0.55) + vec3(0.4, 0.33, 0.25) * wave, 1.0);
}
