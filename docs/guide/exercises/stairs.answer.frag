varying vec2 vUv;

void main() {
    gl_FragColor = vec4(vec3(floor(5.0 * vUv.x) / 5.0), 1.0);
}
