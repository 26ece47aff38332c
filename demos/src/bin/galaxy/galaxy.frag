varying vec3 vColor;

void main() {
    float glow = max(1.0 - 2.0 * distance(gl_PointCoord, vec2(0.5)), 0.0);
    gl_FragColor = vec4(1.6 * vColor * glow * glow, 1.0);
}
