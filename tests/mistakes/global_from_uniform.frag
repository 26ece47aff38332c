uniform float uTime;
float pulse = sin(uTime);

void main() {
    gl_FragColor = vec4(vec3(pulse), 1.0);
}
