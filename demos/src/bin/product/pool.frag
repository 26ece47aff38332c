// A pool of light on the ground, without which a dark page would show no shadow.
varying vec2 vUv;

void main() {
    float lit = 1.0 - smoothstep(0.0, 0.5, distance(vUv, vec2(0.5)));
    gl_FragColor = vec4(1.0, 0.99, 0.98, 0.26 * lit * lit);
}
