// Wraps a text's fragment shader. By Green's theorem, the part of a pixel that closed contours cover is the sum over
// their curves of the integral of clamp(x, 0, 1) dy, within the pixel's own row. `atlas.rs` lays out the curves.

uniform highp usampler2D tfCurves;
in vec4 tfInGlyph;
#if TF_TEXT_PLACING == 3
in vec4 tfInClip;
#endif

uvec4 tfCurveTexel(uint index) {
    return texelFetch(tfCurves, ivec2(index % TF_TEXT_SIDE, index / TF_TEXT_SIDE), 0);
}

vec2 tfCurvePoint(uint word) {
    return vec2(word & 65535u, word >> 16) / 65535.0;
}

// That integral along a straight line.
float tfBesideLine(vec2 from, vec2 to) {
    vec2 ends = vec2(from.x, to.x), inside = clamp(ends, 0.0, 1.0);
    float middle = 0.5 * (inside.x + inside.y), run = to.x - from.x;
    vec2 beyond = max(ends - 1.0, 0.0);
    float swept = (inside.y - inside.x) * middle + (beyond.y - beyond.x);
    return (to.y - from.y) * (abs(run) < 1e-3 ? middle : swept / run);
}

// The same between two heights, along a curve that only rises or only falls.
float tfBesideCurve(vec2 a, vec2 b, vec2 c, float bottom, float top) {
    vec2 heights = clamp(vec2(a.y, c.y), bottom, top);
    if (heights.x == heights.y || max(max(a.x, b.x), c.x) <= 0.0) return 0.0;
    if (min(min(a.x, b.x), c.x) >= 1.0) return heights.y - heights.x;

    vec2 slope = b - a, bend = c - b - slope, rise = heights - a.y;
    vec2 span = abs(rise) / max(abs(slope.y) + sqrt(max(slope.y * slope.y + bend.y * rise, 0.0)), 1e-20);
    // What is left is at most a pixel high, so three chords stay within 1/36 of a pixel of it.
    vec4 t = mix(span.xxxx, span.yyyy, vec4(0.0, 1.0, 2.0, 3.0) / 3.0);
    vec4 x = a.x + t * (2.0 * slope.x + t * bend.x);
    vec2 y = a.y + t.yz * (2.0 * slope.y + t.yz * bend.y);
    vec2 second = vec2(x.y, y.x), third = vec2(x.z, y.y);
    return tfBesideLine(vec2(x.x, heights.x), second) + tfBesideLine(second, third)
        + tfBesideLine(third, vec2(x.w, heights.y));
}

float tfCoverage() {
    // The pixel is taken as a square that is turned with the baseline. In the glyph that is a level parallelogram.
    vec2 center = tfInGlyph.xy, right = dFdx(center), up = dFdy(center);
    float height = max(length(vec2(right.y, up.y)), 1e-9);
    float width = max(abs(right.x * up.y - right.y * up.x) / height, 1e-9);
    float shear = (right.x * right.y + up.x * up.y) / (height * height);
    mat2 toPixel = mat2(1.0 / width, 0.0, -shear / width, 1.0 / height);

    uvec2 texel = uvec2(tfInGlyph.zw + 0.5);
    vec2 bands = floor((center.y + vec2(-0.5, 0.5) * height) * TF_TEXT_BANDS);
    int last = int(clamp(bands.y, -1.0, TF_TEXT_BANDS - 1.0));
    float area = 0.0;
    for (int band = int(clamp(bands.x, 0.0, TF_TEXT_BANDS)); band <= last; band++) {
        vec2 edges = clamp((vec2(band, band + 1) / TF_TEXT_BANDS - center.y) / height, -0.5, 0.5);
        uvec2 list = tfCurveTexel(texel.y * TF_TEXT_SIDE + texel.x + uint(band)).xy;
        for (uint index = list.x; index < list.x + list.y; index++) {
            uvec4 curve = tfCurveTexel(index);
            vec2 a = toPixel * (tfCurvePoint(curve.x) - center) + vec2(0.5, 0.0);
            vec2 b = toPixel * (tfCurvePoint(curve.y) - center) + vec2(0.5, 0.0);
            vec2 c = toPixel * (tfCurvePoint(curve.z) - center) + vec2(0.5, 0.0);
            area += tfBesideCurve(a, b, c, edges.x, edges.y);
        }
    }
#if TF_TEXT_PLACING == 3
    if (any(lessThan(tfInClip, vec4(0.0)))) return 0.0;
#endif
    return min(abs(area), 1.0);
}

void tfCut(inout vec4 color, float covered) {
#ifdef SHADOW_PASS
    if (covered * textColor.a < 0.5) discard;
#endif
#ifndef LINEAR_OUTPUT
    // Blending in sRGB thins what is bright, and this makes up for it.
    covered += covered * (1.0 - covered) * clamp(max(max(color.r, color.g), color.b), 0.0, 1.0);
#endif
    covered *= clamp(textColor.a, 0.0, 1.0);
    if (covered < 1e-3) discard;
#if TF_TEXT_PREMULTIPLIED
    color.rgb *= covered;
#endif
    color.a *= covered;
}
