uniform float uGain = 1.5;

void main() {
    gl_FragColor = vec4(vec3(0.5 * uGain), 1.0);
}
