// What both stages of a wide line share. The vertex stage puts a segment on the screen and covers it generously; the
// fragment stage cuts the shape out by its distance.

// Links between points, joins and caps, as Rust numbers them.
const float TF_GAP = 0.0, TF_CORE = 2.0, TF_EDGE = 3.0, TF_FRINGE = 4.0;
const float TF_ROUND = 0.0, TF_MITER = 1.0, TF_SQUARE = 2.0;

// Each is a place in pixels and a radius. Then the ends have their clip w, and the neighbours whether they are there.
flat varying vec4 tfBefore;
flat varying vec4 tfStart;
flat varying vec4 tfEnd;
flat varying vec4 tfAfter;
// The join, the cap, the miter limit and the link.
flat varying vec4 tfStyle;
// The distances at the start and the end, and the sizes of a dash and a gap.
flat varying vec4 tfDashes;
flat varying float tfDashOffset;
// The place in pixels, times w; and w.
centroid varying vec3 tfPixel;
centroid varying vec4 tfColor;
centroid varying vec3 tfWorld;

vec2 tfDirection(vec2 from, vec2 to) {
    float size = distance(from, to);
    return size > 0.0 ? (to - from) / size : vec2(1.0, 0.0);
}

// How much the radius grows in a pixel. Near 1, the segment is seen end on.
float tfTaper(vec3 from, vec3 to) {
    return clamp((to.z - from.z) / max(distance(from.xy, to.xy), 1e-6), -0.999, 0.999);
}

// The cosine of half the turn between two directions that point away from a joint.
float tfHalfTurn(vec2 one, vec2 other) {
    return 0.5 * distance(one, other);
}

