varying vec2 vUv;

void main() {
    vec3 left = vec3(0.1, 0.3, 0.8), right = vec3(1.0, 0.8, 0.2);
    gl_FragColor = vec4(mix(left, right, step(0.5, vUv.x)), 1.0);
}
