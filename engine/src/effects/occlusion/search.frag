// How much of the sky each surface sees, after Bavoil et al., "Image-Space Horizon-Based Ambient Occlusion" (2008):
// walk outwards in a few directions, and keep the highest horizon in each. The sixteen pixels of each square of four
// by four take different walks, which the next pass joins.

// In the world, or 0 to go by the pixels alone.
uniform float radius;
uniform float mostPixels;

const int DIRECTIONS = 6;
const int STEPS = 6;
// A horizon whose sine is below this is only the next facet of the same surface.
const float LOWEST = 0.1;

// A step along the surface, to whichever side has no edge.
vec3 slope(ivec2 pixel, ivec2 along, vec3 point) {
    vec3 ahead = pointAt(pixel + along) - point, behind = point - pointAt(pixel - along);
    return normalize(abs(ahead.z) < abs(behind.z) ? ahead : behind);
}

void main() {
    ivec2 pixel = thisPixel();
    gl_FragColor = vec4(1.0);
    if (!hasSurface(pixel)) return;
    vec3 point = pointAt(pixel), normal = normalAt(pixel);
    float height = pixelHeight(pixel, fetch(depths, pixel).r), grain = grainAt(pixel);
    float pixels = radius > 0.0 ? min(radius / height, mostPixels) : mostPixels;
    float range = pixels * height;

    // A coarse mesh rises above its own smooth normals, so a horizon must be above its facet too.
    bool knowsFacet = height > 8.0 * grain && isInside(pixel - 1) && isInside(pixel + 1);
    vec3 facet = knowsFacet ? normalize(cross(slope(pixel, ivec2(1, 0), point), slope(pixel, ivec2(0, 1), point))) : normal;
    if (!(dot(facet, normal) > 0.7)) facet = normal;

    int cell = (pixel.x & 3) + 4 * (pixel.y & 3);
    float turn = (float(cell * 7 & 15) + 0.5) / 16.0, start = (float((cell * 11 + cell / 4) & 15) + 0.5) / 16.0;
    float hidden = 0.0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        float angle = 6.2831853 * (float(direction) + turn) / float(DIRECTIONS);
        vec2 along = vec2(cos(angle), sin(angle));
        float first = fract(start + 0.618034 * float(direction)), horizon = 0.0;
        for (int number = 0; number < STEPS; number++) {
            float share = (float(number) + first) / float(STEPS);
            ivec2 other = pixel + ivec2(round(along * mix(1.0, pixels, share * share)));
            float depth = fetch(depths, other).r;
            if (!isInside(other) || depth == 1.0) continue;
            vec3 offset = (viewPosition(other, depth) - point) / range;
            float far = max(length(offset), 1e-6);
            float sine = (min(dot(normal, offset), dot(facet, offset)) - grain / range) / far;
            // What is out of range counts for nothing, so a thing leaves no halo on what lies far behind it.
            horizon = max(horizon, (sine - LOWEST) / (1.0 - LOWEST) * max(1.0 - far * far, 0.0));
        }
        hidden += horizon;
    }
    gl_FragColor = vec4(1.0 - hidden / float(DIRECTIONS));
}
