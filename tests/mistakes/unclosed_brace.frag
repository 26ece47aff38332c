varying vec2 vUv;

float stripe(float x) {
    if (x < 0.5) {
        return 0.0;
    return 1.0;
}

void main() {
    gl_FragColor = vec4(stripe(vUv.x));
}
