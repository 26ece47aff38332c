varying vec2 vUv;

void main() {
    float ring = sin(40.0 * length(vUv - vec2(0.5));

    gl_FragColor = vec4(vec3(ring), 1.0);
}
