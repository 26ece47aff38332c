// Gathers what each neighbour would spread over its circle of confusion. Those in front of this pixel cover it by their
// own circles. The others are seen through its circle, so nothing sharp is smeared by what lies behind it.

uniform sampler2D circles;
// The largest circle, in pixels.
uniform float most;

const float PI = 3.14159265;
const float GOLDEN_ANGLE = 2.39996323;

float circleAt(ivec2 pixel) {
    return (round(255.0 * fetch(circles, pixel).r) - 127.0) / 127.0 * most;
}

// Light is what adds up. Squaring is near enough to sRGB's curve, and undoes itself exactly.
vec4 toLight(vec4 stored) {
    if (any(isnan(stored))) return vec4(0.0);
#ifdef LINEAR_OUTPUT
    return min(stored, 1e4);
#else
    return vec4(stored.rgb * stored.rgb / (transparentBackground ? max(stored.a, 1e-3) : 1.0), stored.a);
#endif
}

vec4 fromLight(vec4 light) {
#ifdef LINEAR_OUTPUT
    return light;
#else
    return vec4(sqrt(light.rgb * (transparentBackground ? max(light.a, 1e-3) : 1.0)), light.a);
#endif
}

// Taps lie closer together near the middle, for the sake of small circles. The pixel itself has the first half pixel.
float ring(float tap) {
    return mix(0.5, most + 0.5, pow(tap / float(TAPS), 0.7));
}

void main() {
    ivec2 pixel = thisPixel();
    float own = circleAt(pixel);
    vec4 level = toLight(fetch(tDiffuse, pixel)) * PI / 4.0, front = vec4(0.0);
    float levelWeight = PI / 4.0, cover = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float inner = ring(float(tap)), outer = ring(float(tap + 1)), angle = GOLDEN_ANGLE * float(tap);
        float area = PI * (outer * outer - inner * inner);
        vec2 offset = round(0.5 * (inner + outer) * vec2(cos(angle), sin(angle)));
        float circle = circleAt(pixel + ivec2(offset)), far = length(offset);
        vec4 light = toLight(fetch(tDiffuse, pixel + ivec2(offset)));

        float isInFront = smoothstep(0.5, 1.5, own - circle);
        float seen = (1.0 - isInFront) * area * clamp(abs(own) + 0.5 - far, 0.0, 1.0);
        float spread = max(abs(circle), 0.5);
        float covers = isInFront * area * clamp(spread + 0.5 - far, 0.0, 1.0) / (PI * spread * spread);
        level += seen * light;
        levelWeight += seen;
        front += covers * light;
        cover += covers;
    }
    gl_FragColor = fromLight(mix(level / levelWeight, front / max(cover, 1e-6), min(cover, 1.0)));
}
