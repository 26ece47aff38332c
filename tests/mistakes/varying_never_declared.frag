void main() {
    gl_FragColor = vec4(vUv, 0.0, 1.0);
}
