// Where alpha is less than 1, what lies behind shows through.
uniform float clearness; // 0..6 = 2

varying vec3 vNormal;
varying vec3 vToEye;

void main() {
    float slant = 1.0 - abs(dot(normalize(vNormal), normalize(vToEye)));
    vec3 film = 0.7 + 0.3 * cos(9.0 * slant + vec3(0.0, 2.1, 4.2));
    gl_FragColor = vec4(film, 0.08 + pow(max(slant, 1e-4), clearness));
}
