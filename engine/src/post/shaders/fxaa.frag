// Fast approximate anti-aliasing, after Lottes, "FXAA" (NVIDIA, 2009): find the edge that a pixel is on, walk along it
// to its two ends, and sample as far across it as the pixel's place on that stair step asks.

uniform sampler2D tDiffuse;
uniform bool transparentBackground;
varying vec2 vUv;

const float LEAST_CONTRAST = 0.03;
const float LEAST_RELATIVE_CONTRAST = 0.125;
// How much a detail one pixel wide is softened.
const float SUBPIXEL = 0.75;
const int STEPS = 10;

vec2 texel;

vec4 colorAt(vec2 offset) {
    return textureLod(tDiffuse, vUv + offset * texel, 0.0);
}

float lumaAt(vec2 offset) {
    vec4 color = clamp(colorAt(offset), 0.0, 1.0);
    // Nothing counts as darker than black, so that a black thing has an edge too.
    return dot(color.rgb, vec3(0.299, 0.587, 0.114)) - (transparentBackground ? 0.5 - 0.5 * color.a : 0.0);
}

// How far the edge goes on from `start`, and how the brightness changes where it ends.
vec2 findEnd(vec2 start, vec2 along, float level, float enough) {
    float gone = 0.0;
    float change = 0.0;
    for (int i = 0; i < STEPS && abs(change) < enough; i++) {
        gone += i < 4 ? 1.0 : float(i - 2);
        change = lumaAt(start + along * gone) - level;
    }
    return vec2(gone, change);
}

void main() {
    texel = 1.0 / vec2(textureSize(tDiffuse, 0));
    gl_FragColor = texelFetch(tDiffuse, ivec2(vUv / texel), 0);

    // around[x][y], with this pixel at [1][1].
    mat3 around;
    for (int x = 0; x < 3; x++) {
        around[x] = vec3(lumaAt(vec2(x - 1, -1)), lumaAt(vec2(x - 1, 0)), lumaAt(vec2(x - 1, 1)));
    }
    float here = around[1][1];
    vec4 beside = vec4(around[0][1], around[2][1], around[1][0], around[1][2]);
    float brightest = max(here, max(max(beside.x, beside.y), max(beside.z, beside.w)));
    float contrast = brightest - min(here, min(min(beside.x, beside.y), min(beside.z, beside.w)));
    if (contrast < max(LEAST_CONTRAST, brightest * LEAST_RELATIVE_CONTRAST)) return;

    const vec3 BEND = vec3(1.0, -2.0, 1.0);
    const vec3 TENT = vec3(1.0, 2.0, 1.0);
    bool isLevel = dot(abs(BEND * around), TENT) >= dot(abs(around * BEND), TENT);
    vec2 along = isLevel ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 sides = isLevel ? beside.zw : beside.xy;
    bool isBehind = abs(sides.x - here) >= abs(sides.y - here);
    float other = isBehind ? sides.x : sides.y;
    vec2 across = isBehind ? -along.yx : along.yx;

    float level = (here + other) / 2.0;
    float enough = abs(other - here) / 4.0;
    vec2 ahead = findEnd(across / 2.0, along, level, enough);
    vec2 behind = findEnd(across / 2.0, -along, level, enough);
    vec2 nearer = ahead.x < behind.x ? ahead : behind;
    float stair = (nearer.y < 0.0) != (here < level) ? 0.5 - nearer.x / (ahead.x + behind.x) : 0.0;

    float mean = (dot(TENT * around, TENT) - 4.0 * here) / 12.0;
    float detail = smoothstep(0.0, 1.0, abs(mean - here) / contrast);
    gl_FragColor = colorAt(across * max(stair, detail * detail * SUBPIXEL));
}
