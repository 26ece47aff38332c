varying vec2 vUv;

void main() {
    vec3 sky = lerp(vec3(1.0), vec3(0.2, 0.4, 0.9), vUv.y);
    gl_FragColor = vec4(sky, 1.0);
}
