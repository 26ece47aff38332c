out vec4 trefoil_report;

// Draws a value as it is, NaN as magenta, and a grey chequer where the line was not reached (alpha 0).
void trefoil_show(vec4 value) {
    ivec2 square = ivec2(gl_FragCoord.xy) / 8;
    vec3 chequer = vec3((square.x + square.y) % 2 == 0 ? 0.25 : 0.35);
    bool nan = any(greaterThan(floatBitsToUint(value) & 0x7fffffffu, uvec4(0x7f800000u)));
    trefoil_report = vec4(nan ? vec3(1.0, 0.0, 1.0) : value.a > 0.5 ? value.rgb : chequer, 1.0);
}
