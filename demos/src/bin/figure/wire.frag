// A flat line, shaded as if it were round.
void main() {
    float facing = sqrt(1.0 - lineAcross * lineAcross);
    vec3 color = lineColor.rgb * (0.25 + 0.75 * facing);
    gl_FragColor = linearToOutputTexel(vec4(mix(color, vec3(1.0), 0.16 * pow(facing, 16.0)), 1.0));
}
