#include <fog_pars_vertex>
#include <clipping_planes_pars_vertex>

// Four points in a row, each with its link to the next. The segment is between the middle two.
attribute vec4 lineBefore;
attribute vec4 lineStart;
attribute vec4 lineEnd;
attribute vec4 lineAfter;
attribute vec4 lineStartColor;
attribute vec4 lineEndColor;
attribute vec2 lineStartAlong;
attribute vec2 lineEndAlong;
// Two corners at each of four stations: behind the start, at it, at the end, and past it.
attribute float lineCorner;

uniform vec2 uResolution;
uniform float pixelRatio;
uniform vec3 diffuse;
uniform float opacity;
uniform float linewidth;
uniform bool worldUnits;
uniform int linejoin;
uniform int linecap;
uniform float miterLimit;
uniform float dashSize;
uniform float gapSize;
uniform float dashOffset;

varying vec2 vUv;

// Room for the soft edge, and for all of a pixel's samples.
const float MARGIN = 1.8;

vec4 toClip(vec4 point) {
    return projectionMatrix * (modelViewMatrix * vec4(point.xyz, 1.0));
}

float radiusAt(float w) {
    return 0.5 * linewidth * (worldUnits ? 0.5 * uResolution.y * abs(projectionMatrix[1][1]) / w : pixelRatio);
}

vec3 toScreen(vec4 clip) {
    return vec3(0.5 * (clip.xy / clip.w + 1.0) * uResolution, radiusAt(clip.w));
}

// Narrows a span of a segment to the positive side of a plane, given its ends' heights over that plane.
void keep(float from, float to, inout vec2 span) {
    if (from < 0.0 && to < 0.0) span = vec2(1.0, 0.0);
    else if (from < 0.0) span.x = max(span.x, from / (from - to));
    else if (to < 0.0) span.y = min(span.y, from / (from - to));
}

// The part that is past the near plane and not far off the screen, where pixels would lose their precision.
vec2 seen(vec4 from, vec4 to) {
    vec2 span = vec2(0.0, 1.0);
    keep(from.z + from.w, to.z + to.w, span);
    vec2 reach = 2.0 * max(miterLimit, 2.0) * radiusAt(1.0) / uResolution;
    vec2 fromLimit = 2.0 * from.w + reach * (worldUnits ? 1.0 : from.w);
    vec2 toLimit = 2.0 * to.w + reach * (worldUnits ? 1.0 : to.w);
    keep(fromLimit.x - from.x, toLimit.x - to.x, span);
    keep(fromLimit.x + from.x, toLimit.x + to.x, span);
    keep(fromLimit.y - from.y, toLimit.y - to.y, span);
    keep(fromLimit.y + from.y, toLimit.y + to.y, span);
    return span;
}

// Exact at both ends, since two segments must agree on where their joint is.
vec4 between(vec4 from, vec4 to, float share) {
    return share == 1.0 ? to : from + share * (to - from);
}

// How far past an end its cap or join reaches.
float overhang(vec3 end, vec3 other, vec4 neighbor) {
    float reach = max(end.z, other.z - distance(end.xy, other.xy));
    float cosine = tfHalfTurn(tfDirection(end.xy, other.xy), tfDirection(end.xy, neighbor.xy));
    bool isMiter = neighbor.w > 0.0 && float(linejoin) == TF_MITER && cosine * miterLimit >= 1.0;
    return isMiter ? (reach + MARGIN) / cosine : reach + MARGIN;
}

void main() {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (lineStart.w < TF_CORE || !(linewidth > 0.0)) return;
#ifdef SHADOW_PASS
    return;
#endif
    vec4 start = toClip(lineStart), end = toClip(lineEnd);
    vec2 span = seen(start, end);
    if (span.x > span.y) return;

    vec4 first = between(start, end, span.x), last = between(start, end, span.y);
    tfStart = vec4(toScreen(first), first.w);
    tfEnd = vec4(toScreen(last), last.w);
    tfBefore = tfAfter = vec4(0.0);
    if (lineBefore.w != TF_GAP && span.x == 0.0) {
        vec4 before = toClip(lineBefore);
        tfBefore = vec4(toScreen(between(before, start, seen(before, start).x)), 1.0);
    }
    if (lineEnd.w != TF_GAP && span.y == 1.0) {
        vec4 after = toClip(lineAfter);
        tfAfter = vec4(toScreen(between(end, after, seen(end, after).y)), 1.0);
    }
    tfStyle = vec4(linejoin, linecap, miterLimit, lineStart.w);
    tfDashes = vec4(mix(lineStartAlong.xx, lineEndAlong.xx, span), max(dashSize, 0.0), gapSize);
    tfDashOffset = dashOffset;

    int corner = int(lineCorner);
    bool isEnd = corner >= 4;
    vec3 near = isEnd ? tfEnd.xyz : tfStart.xyz, far = isEnd ? tfStart.xyz : tfEnd.xyz;
    vec2 along = tfDirection(tfStart.xy, tfEnd.xy);
    float taper = tfTaper(near, far);
    // Seen end on, it is all the disc of its nearer end.
    bool isEndOn = abs(taper) > 0.9, showsEnd = isEndOn ? tfEnd.z > tfStart.z : isEnd;
    vec4 clip = showsEnd ? last : first;
    float radius = isEndOn ? max(near.z, far.z) : near.z * inversesqrt(1.0 - taper * taper);
    float across = (corner % 2 == 0 ? -1.0 : 1.0) * (radius + MARGIN * (1.0 + abs(taper)));
    vec2 pixel = near.xy + across * vec2(-along.y, along.x);
    if (corner < 2) pixel -= along * overhang(near, far, tfBefore);
    if (corner >= 6) pixel += along * overhang(near, far, tfAfter);
    tfPixel = vec3(pixel, 1.0) * clip.w;
    gl_Position = vec4((2.0 * pixel / uResolution - 1.0) * clip.w, max(clip.z, -0.999999 * clip.w), clip.w);

    float share = showsEnd ? span.y : span.x;
    vec4 local = vec4(mix(lineStart.xyz, lineEnd.xyz, share), 1.0);
    vec4 mvPosition = modelViewMatrix * local;
    vUv = vec2(mix(lineStartAlong.y, lineEndAlong.y, share), 0.5 + 0.5 * across / near.z);
    tfColor = vec4(diffuse, opacity) * mix(lineStartColor, lineEndColor, share);
    tfWorld = (modelMatrix * local).xyz;
    #include <fog_vertex>
    #include <clipping_planes_vertex>
}
