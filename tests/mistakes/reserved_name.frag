varying vec2 vUv;

void main() {
    float half = step(0.5, vUv.x);
    gl_FragColor = vec4(vec3(half), 1.0);
}
