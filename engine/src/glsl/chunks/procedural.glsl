//# hash
#ifndef TF_HASH
#define TF_HASH
// The PCG3D generator of Jarzynski and Olano (2020). Integer arithmetic gives the same bits on every GPU.
uvec3 hashBits(uvec3 bits) {
    bits = bits * 1664525u + 1013904223u;
    for (int pass = 0; pass < 2; pass++) {
        bits.x += bits.y * bits.z;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        if (pass == 0) bits ^= bits >> 16;
    }
    return bits;
}
// hashNM gives N numbers in [0, 1) for M numbers. Zero and minus zero hash alike.
vec3 hash33(vec3 p) {
    uvec3 bits = floatBitsToUint(p) * uvec3(notEqual(p, vec3(0.0)));
    return vec3(hashBits(bits ^ (bits >> 16)) >> 8) / 16777216.0;
}
vec3 hash32(vec2 p) { return hash33(vec3(p, 0.0)); }
vec3 hash31(float p) { return hash33(vec3(p, 0.0, 0.0)); }
vec2 hash23(vec3 p) { return hash33(p).xy; }
vec2 hash22(vec2 p) { return hash32(p).xy; }
vec2 hash21(float p) { return hash31(p).xy; }
float hash13(vec3 p) { return hash33(p).x; }
float hash12(vec2 p) { return hash32(p).x; }
float hash11(float p) { return hash31(p).x; }
#endif

//# noise
#ifndef TF_NOISE
#define TF_NOISE
#include <hash>
// From 0 to 1: random values at whole coordinates, blended smoothly.
float valueNoise(vec3 p) {
    vec3 cell = floor(p);
    vec3 t = smoothstep(0.0, 1.0, p - cell);
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2);
        vec3 weight = mix(1.0 - t, t, corner);
        sum += weight.x * weight.y * weight.z * hash13(cell + corner);
    }
    return sum;
}
float valueNoise(vec2 p) {
    vec2 cell = floor(p);
    vec2 t = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(hash12(cell), hash12(cell + vec2(1.0, 0.0)), t.x),
        mix(hash12(cell + vec2(0.0, 1.0)), hash12(cell + 1.0), t.x), t.y);
}

// From -1 to 1: random slopes at the corners of a lattice of triangles or tetrahedra (Perlin, 2001).
float simplexNoise(vec2 p) {
    vec2 skewed = p + (p.x + p.y) * 0.3660254;
    vec2 cell = floor(skewed);
    vec2 within = skewed - cell;
    vec2 rank = within.x > within.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float sum = 0.0;
    for (int i = 0; i < 3; i++) {
        // Walk to the far corner, one axis a step, the largest coordinate first.
        vec2 corner = step(2.0, rank + float(i));
        vec2 offset = within - corner;
        offset -= (offset.x + offset.y) * 0.2113249;
        float turn = 6.2831853 * hash12(cell + corner);
        float fade = max(0.5 - dot(offset, offset), 0.0);
        sum += fade * fade * fade * fade * dot(offset, vec2(cos(turn), sin(turn)));
    }
    return 99.0 * sum;
}
float simplexNoise(vec3 p) {
    vec3 skewed = p + (p.x + p.y + p.z) / 3.0;
    vec3 cell = floor(skewed);
    vec3 within = skewed - cell;
    vec3 ahead = vec3(within.x >= within.y, within.y >= within.z, within.z > within.x);
    vec3 rank = ahead + 1.0 - ahead.zxy;
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 corner = step(3.0, rank + float(i));
        vec3 offset = within - corner;
        offset -= (offset.x + offset.y + offset.z) / 6.0;
        float fade = max(0.5 - dot(offset, offset), 0.0);
        sum += fade * fade * fade * fade * dot(offset, normalize(hash33(cell + corner) - 0.49999));
    }
    return 107.0 * sum;
}

// The distances to the nearest and the second nearest of points scattered one to a cell (Worley, 1996).
vec2 cellularNoise(vec2 p) {
    vec2 nearest = vec2(9.0);
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(p) + vec2(i % 3, i / 3) - 1.0;
        float away = length(cell - p + hash22(cell));
        nearest = vec2(min(nearest.x, away), clamp(away, nearest.x, nearest.y));
    }
    return nearest;
}
vec2 cellularNoise(vec3 p) {
    vec2 nearest = vec2(9.0);
    for (int i = 0; i < 27; i++) {
        vec3 cell = floor(p) + vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
        float away = length(cell - p + hash33(cell));
        nearest = vec2(min(nearest.x, away), clamp(away, nearest.x, nearest.y));
    }
    return nearest;
}

// From -1 to 1: octaves of simplex noise, each twice as fine and half as strong as the last.
float fbm(vec2 p, int octaves) {
    vec2 sum = vec2(0.0, 1e-9);
    for (int i = 0; i < octaves; i++, p = 2.0 * p + 17.3) sum += exp2(-float(i)) * vec2(simplexNoise(p), 1.0);
    return sum.x / sum.y;
}
float fbm(vec3 p, int octaves) {
    vec2 sum = vec2(0.0, 1e-9);
    for (int i = 0; i < octaves; i++, p = 2.0 * p + 17.3) sum += exp2(-float(i)) * vec2(simplexNoise(p), 1.0);
    return sum.x / sum.y;
}
float fbm(vec2 p) { return fbm(p, 5); }
float fbm(vec3 p) { return fbm(p, 5); }
#endif

//# sdf
#ifndef TF_SDF
#define TF_SDF
// Signed distances, negative inside, to shapes about the origin. Rings and cylinders stand on the Y axis.
float sdCircle(vec2 p, float radius) { return length(p) - radius; }
float sdSphere(vec3 p, float radius) { return length(p) - radius; }
float sdPlane(vec3 p, vec3 facing, float offset) { return dot(p, normalize(facing)) + offset; }
float sdBox(vec2 p, vec2 halfSize) {
    vec2 beyond = abs(p) - halfSize;
    float deepest = max(beyond.x, beyond.y);
    return deepest < 0.0 ? deepest : length(max(beyond, 0.0));
}
float sdBox(vec3 p, vec3 halfSize) {
    vec3 beyond = abs(p) - halfSize;
    float deepest = max(beyond.x, max(beyond.y, beyond.z));
    return deepest < 0.0 ? deepest : length(max(beyond, 0.0));
}
float sdRoundBox(vec2 p, vec2 halfSize, float radius) { return sdBox(p, halfSize - radius) - radius; }
float sdRoundBox(vec3 p, vec3 halfSize, float radius) { return sdBox(p, halfSize - radius) - radius; }
float sdSegment(vec3 p, vec3 from, vec3 to) {
    float along = dot(p - from, to - from) / max(dot(to - from, to - from), 1e-12);
    return distance(p, mix(from, to, clamp(along, 0.0, 1.0)));
}
float sdSegment(vec2 p, vec2 from, vec2 to) { return sdSegment(vec3(p, 0.0), vec3(from, 0.0), vec3(to, 0.0)); }
float sdCapsule(vec3 p, vec3 from, vec3 to, float radius) { return sdSegment(p, from, to) - radius; }
float sdTorus(vec3 p, float ring, float tube) { return sdCircle(vec2(length(p.xz) - ring, p.y), tube); }
float sdCylinder(vec3 p, float radius, float halfHeight) {
    return sdBox(vec2(length(p.xz), p.y), vec2(radius, halfHeight));
}

// Union, intersection and difference, rounded where the two distances are within `blend` of each other.
float smoothUnion(float a, float b, float blend) {
    float overlap = max(blend - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * blend, 1e-9);
}
float smoothIntersection(float a, float b, float blend) { return -smoothUnion(-a, -b, blend); }
float smoothDifference(float a, float b, float blend) { return -smoothUnion(-a, b, blend); }
#endif

//# color
#ifndef TF_COLOR
#define TF_COLOR
// Hue, saturation and value each run from 0 to 1.
vec3 hsvToRgb(vec3 hsv) {
    vec3 fromPrimary = abs(fract(hsv.x + 0.5 - vec3(0.0, 1.0, 2.0) / 3.0) - 0.5);
    return hsv.z * (1.0 - hsv.y * clamp(6.0 * fromPrimary - 1.0, 0.0, 1.0));
}
vec3 rgbToHsv(vec3 rgb) {
    float most = max(rgb.r, max(rgb.g, rgb.b));
    float range = most - min(rgb.r, min(rgb.g, rgb.b));
    if (range <= 0.0) return vec3(0.0, 0.0, most);
    vec3 sixths = vec3(0.0, 2.0, 4.0) + (rgb.gbr - rgb.brg) / range;
    return vec3(fract((most == rgb.r ? sixths.r : most == rgb.g ? sixths.g : sixths.b) / 6.0), range / most, most);
}

vec3 srgbToLinear(vec3 c) {
    return mix(pow(max(c + 0.055, 0.0) / 1.055, vec3(2.4)), c / 12.92, step(c, vec3(0.04045)));
}
vec3 linearToSrgb(vec3 c) {
    return mix(1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, 12.92 * c, step(c, vec3(0.0031308)));
}

// Ottosson's Oklab (2020), in which equal steps look equal.
const mat3 TF_CONES = mat3(0.4122215, 0.2119035, 0.0883025, 0.5363325, 0.6806995, 0.2817188, 0.0514460, 0.1073970, 0.6299787);
const mat3 TF_LAB = mat3(0.2104543, 1.9779985, 0.0259040, 0.7936178, -2.4285922, 0.7827718, -0.0040720, 0.4505937, -0.8086758);
vec3 linearToOklab(vec3 c) { return TF_LAB * pow(max(TF_CONES * c, 0.0), vec3(1.0 / 3.0)); }
vec3 oklabToLinear(vec3 lab) {
    vec3 roots = inverse(TF_LAB) * lab;
    return inverse(TF_CONES) * (roots * roots * roots);
}
vec3 mixOklab(vec3 a, vec3 b, float t) { return oklabToLinear(mix(linearToOklab(a), linearToOklab(b), t)); }

// A gradient made of one cosine wave a channel.
vec3 cosinePalette(float t, vec3 middle, vec3 swing, vec3 frequency, vec3 phase) {
    return middle + swing * cos(6.2831853 * (phase + t * frequency));
}
#endif
