// How much of a pixel a segment covers. Distances are in pixels, and below 0 inside.

vec4 lineColor;
vec3 linePosition;
float lineDistance;
float lineAcross;

// A pixel as a segment sees it: how far along is the disc whose edge is nearest, and how far off the segment's side is.
vec2 tfMeasure(vec2 pixel, vec3 from, vec3 to) {
    vec2 along = tfDirection(from.xy, to.xy), offset = pixel - from.xy;
    float x = dot(offset, along), y = abs(offset.y * along.x - offset.x * along.y);
    float taper = tfTaper(from, to), slant = sqrt(1.0 - taper * taper);
    return vec2(x + y * taper / slant, y * slant - x * taper - from.z);
}

// How much nearer a pixel is to a segment than to its joint; or below 0, how far it is behind that joint. The segment
// with the greater claim draws the pixel, so a join has no gap and no overlap, however short its segments are.
float tfClaim(vec2 pixel, vec3 joint, vec3 other) {
    float reached = min(tfMeasure(pixel, joint, other).x, distance(joint.xy, other.xy));
    if (reached <= 0.0) return reached;
    vec2 along = tfDirection(joint.xy, other.xy), offset = pixel - joint.xy;
    float sum = length(offset) + distance(offset, reached * along);
    return max(reached * ((2.0 * dot(offset, along) - reached) / sum + tfTaper(joint, other)), 0.0);
}

// The distance to the cap or the join, for a pixel behind an end.
float tfBehind(vec2 pixel, vec3 end, vec3 other, vec4 neighbor, float side) {
    vec2 offset = pixel - end.xy, along = tfDirection(end.xy, other.xy);
    if ((neighbor.w > 0.0 ? tfStyle.x : tfStyle.y) == TF_ROUND) return length(offset) - end.z;
    if (neighbor.w == 0.0) return side;
    vec2 onward = tfDirection(end.xy, neighbor.xy);
    float cosine = tfHalfTurn(along, onward);
    if (cosine > 0.9999 || (tfStyle.x == TF_MITER && cosine * tfStyle.z >= 1.0)) return side;
    return max(side, -dot(offset, normalize(along + onward)) - end.z * cosine);
}

// The share of a pixel that the nearest dash covers, where a unit of the line is `scale` pixels long.
float tfDash(float way, float scale, float radius, float edge, bool isBehind) {
    float period = tfDashes.z + tfDashes.w;
    float fromMiddle = scale * abs(mod(way + tfDashOffset + 0.5 * tfDashes.w, period) - 0.5 * period);
    // A dash's caps are within its size, and it is never shorter than they are.
    float reach = max(0.5 * scale * tfDashes.z, tfStyle.y == TF_ROUND || tfStyle.y == TF_SQUARE ? radius : 0.0);
    float outside = fromMiddle - reach;
    if (tfStyle.y == TF_ROUND) outside = outside > -radius ? length(vec2(outside, edge) + radius) - radius : -1.0;
    else if (isBehind) outside = outside < -0.01 ? -1.0 : 1.0;
    // Dashes that are too fine to see leave their mean.
    float mean = min(2.0 * reach / (scale * period), 1.0);
    return mix(mean, clamp(0.5 - outside, 0.0, 1.0), smoothstep(1.5, 3.0, scale * period));
}

// Also sets the four globals above.
float tfCoverage() {
    // The pixel's middle, a hair off so that it is never just between two segments.
    vec2 pixel = floor(tfPixel.xy / tfPixel.z) + vec2(0.5013, 0.5007);
    vec3 start = tfStart.xyz, end = tfEnd.xyz;
    float size = distance(start.xy, end.xy);
    vec2 place = tfMeasure(pixel, start, end);
    float share = clamp(place.x / max(size, 1e-6), 0.0, 1.0);
    float radius = mix(start.z, end.z, share), nearness = mix(1.0 / tfStart.w, 1.0 / tfEnd.w, share);

    float edge = place.y;
    if (place.x < 0.0) edge = tfBehind(pixel, start, end, tfBefore, edge);
    else if (place.x > size) edge = tfBehind(pixel, end, start, tfAfter, edge);
    if (abs(tfTaper(start, end)) > 0.99) edge = min(distance(pixel, start.xy) - start.z, distance(pixel, end.xy) - end.z);

    lineColor = tfColor;
    linePosition = tfWorld;
    lineDistance = mix(tfDashes.x, tfDashes.y, share / (tfEnd.w * nearness));
    lineAcross = clamp(1.0 + edge / radius, 0.0, 1.0);

    // A line thinner than a pixel is a pixel wide, and fainter.
    float drawn = max(radius, 0.5);
    edge -= drawn - radius;
    float coverage = clamp(0.5 - edge, 0.0, 1.0);
    if (tfStyle.y != TF_ROUND) {
        float x = dot(pixel - start.xy, tfDirection(start.xy, end.xy)), cap = tfStyle.y == TF_SQUARE ? 1.0 : 0.0;
        if (tfBefore.w == 0.0) coverage *= clamp(0.5 + x + cap * start.z, 0.0, 1.0);
        if (tfAfter.w == 0.0) coverage *= clamp(0.5 + size - x + cap * end.z, 0.0, 1.0);
    }
    bool yieldsBack = tfBefore.w > 0.0 && tfClaim(pixel, start, tfBefore.xyz) >= tfClaim(pixel, start, end);
    bool yieldsOn = tfAfter.w > 0.0 && tfClaim(pixel, end, start) < tfClaim(pixel, end, tfAfter.xyz);
    if (tfDashes.w > 0.0 && tfDashes.y > tfDashes.x) {
        float scale = max(size, 1e-6) * nearness * nearness * tfStart.w * tfEnd.w / (tfDashes.y - tfDashes.x);
        bool isBehind = place.x < 0.0 || place.x > size;
        float dash = tfDash(lineDistance, scale, drawn, edge, isBehind);
        if (isBehind && tfStyle.y == TF_ROUND) {
            dash = min(dash, tfDash(lineDistance + (place.x - share * size) / scale, scale, drawn, place.y, true));
        }
        coverage = tfStyle.y == TF_ROUND ? min(coverage, dash) : coverage * dash;
        // Inside a corner, a neighbour's gap must not bite into this dash.
        vec2 back = tfMeasure(pixel, start, tfBefore.xyz), on = tfMeasure(pixel, end, tfAfter.xyz);
        yieldsBack = yieldsBack && (isBehind || tfDash(tfDashes.x - back.x / scale, scale, drawn, back.y, false) >= dash);
        yieldsOn = yieldsOn && (isBehind || tfDash(tfDashes.y + on.x / scale, scale, drawn, on.y, false) >= dash);
    }
#ifdef OPAQUE
    coverage = step(0.5, coverage);
#endif
    float link = coverage > 0.998 ? TF_CORE : coverage > 0.5 ? TF_EDGE : TF_FRINGE;
#ifndef OPAQUE
    coverage *= radius / drawn;
#endif
    return yieldsBack || yieldsOn || link != tfStyle.w || coverage < 0.004 ? 0.0 : coverage;
}

void tfFade(float coverage) {
#ifdef PREMULTIPLIED_ALPHA
    gl_FragColor *= coverage;
#else
    gl_FragColor.a *= coverage;
#endif
}

