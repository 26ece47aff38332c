void main() {
    float share = 1.0 / 3.0;
    gl_FragColor = vec4(vec3(share), 1.0);
}
