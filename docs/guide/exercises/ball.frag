varying vec2 vUv;

float height(vec2 p) {
    float squared = dot(p, p);
    return sqrt(1.0 - squared);
}

void main() {
    vec2 p = vUv * 2.0 - 1.0;
    float light = height(p);
    gl_FragColor = vec4(vec3(0.1, 0.2, 0.6) + light, 1.0);
}
