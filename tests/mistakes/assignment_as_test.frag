uniform int uMode;

void main() {
    int mode = uMode;
    if (mode = 1) discard;
    gl_FragColor = vec4(1.0);
}
