varying vec2 vUv;

void main() {
    if (vUv.x > 0.5) {
        vec3 tint = vec3(1.0, 0.0, 0.0);
    }
    gl_FragColor = vec4(tint, 1.0);
}
