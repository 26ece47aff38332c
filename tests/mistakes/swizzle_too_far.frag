varying vec2 vUv;

void main() {
    gl_FragColor = vec4(vUv.x, vUv.y, vUv.z, 1.0);
}
