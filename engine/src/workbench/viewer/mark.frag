// A bright line with a dark rim, just outside what is in `marked`. The part's own pixels stay as they are.

uniform highp sampler2D marked;
// In pixels.
uniform float width;

float isMarked(vec2 offset) {
    return float(textureLod(marked, (gl_FragCoord.xy + offset) / vec2(textureSize(marked, 0)), 0.0).r < 1.0);
}

void main() {
    if (isMarked(vec2(0.0)) > 0.0) discard;
    float line = 0.0, rim = 0.0;
    for (int index = 0; index < 8; index++) {
        vec2 direction = vec2(cos(0.7854 * float(index)), sin(0.7854 * float(index)));
        line += isMarked(0.5 * width * direction) + 0.6 * isMarked(width * direction);
        rim += isMarked(1.5 * width * direction);
    }
    if (line + rim == 0.0) discard;
    line = min(line, 1.0);
    gl_FragColor = vec4(line * vec3(1.0, 0.75, 0.1), max(line, min(0.25 * rim, 0.5)));
}
