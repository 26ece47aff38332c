uniform vec3 tint;
varying vec3 vNormal;

void main() {
    gl_FragColor = vec4(tint * (normalize(vNormal) * 0.5 + 0.5), 1.0);
}
