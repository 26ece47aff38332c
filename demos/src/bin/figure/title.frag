varying vec2 vUv;

void main() {
    gl_FragColor = vec4(mix(vec3(0.15, 0.5, 1.0), vec3(1.0, 0.2, 0.5), vUv.x), 1.0);
}
