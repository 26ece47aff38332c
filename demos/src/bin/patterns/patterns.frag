#include <sdf>
uniform float uTime;
uniform vec2 uResolution;

// Each takes a place from (0, 0) to (1, 1), and says how much ink it gets.
float ramps(vec2 p) { return p.y > 0.5 ? p.x : smoothstep(0.3, 0.7, p.x); }
float edge(vec2 p) { return step(0.5, p.x); }
float stripes(vec2 p) { return step(0.5, fract(5.0 * p.y)); }
float circle(vec2 p, float radius) { return 1.0 - smoothstep(radius - 0.015, radius + 0.015, length(p - 0.5)); }
float grid(vec2 p) { return circle(fract(5.0 * p), 0.28 + 0.17 * sin(2.0 * uTime - dot(floor(5.0 * p), vec2(0.6)))); }
float rings(vec2 p) { return 0.5 + 0.5 * sin(50.0 * length(p - 0.5) - 3.0 * uTime); }
float diagonal(vec2 p) { return floor(4.0 * (p.x + p.y)) / 7.0; }
float checkers(vec2 p) { return mod(floor(6.0 * p.x) + floor(6.0 * p.y), 2.0); }

float pattern(int tile, vec2 p) {
    switch (tile) {
        case 0: return ramps(p);
        case 1: return edge(p);
        case 2: return stripes(p);
        case 3: return circle(p, 0.34);
        case 4: return grid(p);
        case 5: return rings(p);
        case 6: return diagonal(p);
    }
    return checkers(p);
}

void main() {
    // Four tiles by two, square in a window of any shape.
    float side = min(uResolution.x / 4.2, uResolution.y / 2.2);
    vec2 sheet = (gl_FragCoord.xy - 0.5 * uResolution) / side + vec2(2.0, 1.0);
    vec2 cell = clamp(floor(sheet), vec2(0.0), vec2(3.0, 1.0));
    vec2 p = (sheet - cell - 0.05) / 0.9;
    int tile = int(cell.x + 4.0 * (1.0 - cell.y));

    vec3 ink = 0.68 + 0.32 * cos(0.75 * float(tile) + vec3(-0.6, -2.4, 2.2));
    vec3 color = mix(vec3(0.13, 0.14, 0.24), ink, pattern(tile, p));
    float onTile = clamp(0.5 - 0.9 * side * sdRoundBox(p - 0.5, vec2(0.5), 0.07), 0.0, 1.0);
    gl_FragColor = vec4(mix(vec3(0.05, 0.05, 0.09), color, onTile), 1.0);
}
