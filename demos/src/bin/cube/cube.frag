varying vec3 vColor;
varying vec3 vNormal;
varying vec2 vUv;

void main() {
    float light = 0.8 + 0.25 * dot(normalize(vNormal), vec3(-0.3, 0.7, 0.65));
    vec2 fromCentre = abs(2.0 * vUv - 1.0);
    float glow = pow(max(fromCentre.x, fromCentre.y), 40.0);
    gl_FragColor = vec4(mix(light * (0.12 + 0.88 * vColor), vec3(1.0), 0.55 * glow), 1.0);
}
