// Each uniform of your own gets a slider. A comment sets its range.
uniform float bands; // 0..8
uniform float uTime;

varying vec3 vNormal;
varying vec2 vUv;

void main() {
    vec3 n = normalize(vNormal);
    float light = 0.55 + 0.45 * dot(n, normalize(vec3(0.4, 0.8, 0.6)));
    float rim = pow(1.0 - abs(n.z), 3.0);
    float turn = 6.2832 * vUv.x * floor(bands) + uTime;
    vec3 colour = 0.6 + 0.4 * cos(turn + vec3(0.0, 1.2, 2.6));
    gl_FragColor = vec4(colour * light + 0.4 * rim, 1.0);
}
