varying vec2 vUv;

void main() {
    float ramp = vUv.x ^ 2.0;
    gl_FragColor = vec4(vec3(ramp), 1.0);
}
