varying vec2 vUv; // (0, 0) at the bottom left, (1, 1) at the top right

void main() {
    gl_FragColor = vec4(vUv.x, vUv.y, 0.6, 1.0);
}
