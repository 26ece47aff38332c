// A disc that fades out, with a grid and a shadow that softens with its distance from what casts it.

uniform highp sampler2D casters;
// How many cells of the grid fit in the disc's radius.
uniform float cells;

varying vec2 vPlace;
varying vec3 vFromLight;

// In the width of `casters`: the widest half shadow, and how much it widens over that picture's whole depth.
const float WIDEST = 0.03, WIDENING = 0.14;

// How far towards the light a caster lies, at one of `count` places that fill a circle evenly. 0 if there is none.
float gap(int index, int count, float radius) {
    float turn = 2.39996 * float(index) + 6.2832 * fract(dot(gl_FragCoord.xy, vec2(0.75488, 0.56984)));
    vec2 at = vFromLight.xy + radius * sqrt((float(index) + 0.5) / float(count)) * vec2(cos(turn), sin(turn));
    float depth = textureLod(casters, at, 0.0).r;
    return depth < 1.0 && at == clamp(at, 0.0, 1.0) ? max(vFromLight.z - depth, 0.0) : 0.0;
}

float shadow() {
    vec2 found = vec2(0.0);
    for (int index = 0; index < 16; index++) {
        float far = gap(index, 16, WIDEST * float(index) / 15.0);
        found += vec2(far, sign(far));
    }
    if (found.y == 0.0) return 0.0;
    float radius = clamp(WIDENING * found.x / found.y, 0.002, WIDEST), covered = 0.0;
    for (int index = 0; index < 32; index++) covered += sign(gap(index, 32, radius));
    return covered / 32.0;
}

void main() {
    vec2 cell = vPlace * cells, toLine = abs(fract(cell + 0.5) - 0.5) / fwidth(cell);
    // Lines that crowd together fade out.
    float line = (1.0 - min(min(toLine.x, toLine.y), 1.0)) * (1.0 - smoothstep(0.05, 0.3, length(fwidth(cell))));
    float grey = (0.36 + 0.07 * line) * (1.0 - 0.62 * shadow());
    gl_FragColor = vec4(grey * vec3(0.96, 1.0, 1.06), 1.0 - smoothstep(0.2, 1.0, length(vPlace)));
}
