void main() {
    float share = float(1 / 3);
    gl_FragColor = vec4(vec3(share), 1.0);
}
