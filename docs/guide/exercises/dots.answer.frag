varying vec2 vUv;

void main() {
    vec2 p = fract(vUv * vec2(6.0, 4.0)) - 0.5;
    float inside = 1.0 - step(0.3, length(p));
    gl_FragColor = vec4(mix(vec3(0.1, 0.1, 0.3), vec3(1.0, 0.5, 0.3), inside), 1.0);
}
