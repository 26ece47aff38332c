varying int vCorner;

void main() {
    gl_FragColor = vec4(vec3(vCorner % 2), 1.0);
}
