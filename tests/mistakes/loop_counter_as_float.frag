varying vec2 vUv;

void main() {
    float sum = 0.0;
    for (int i = 1; i < 5; i++) {
        sum += sin(vUv.x * i);
    }
    gl_FragColor = vec4(vec3(sum), 1.0);
}
