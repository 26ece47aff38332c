// Looks each colour up in a curve for each channel, in a cube, or in one and then the other.

uniform float strength;

// Where a colour lies among a table's entries.
vec3 place(vec3 color, vec3 least, vec3 most, int size) {
    return clamp((color - least) / (most - least), 0.0, 1.0) * float(size - 1);
}

#ifdef CURVE_SIZE
uniform sampler2D curve;
uniform vec3 curveMin, curveMax;

// The entries are wrapped into rows, since a texture may be no wider than 2,048.
vec3 curveEntry(int index) {
    int width = textureSize(curve, 0).x;
    return texelFetch(curve, ivec2(index % width, index / width), 0).rgb;
}

vec3 throughCurve(vec3 color) {
    vec3 at = place(color, curveMin, curveMax, CURVE_SIZE);
    ivec3 low = clamp(ivec3(at), 0, CURVE_SIZE - 2);
    vec3 below = vec3(curveEntry(low.r).r, curveEntry(low.g).g, curveEntry(low.b).b);
    vec3 above = vec3(curveEntry(low.r + 1).r, curveEntry(low.g + 1).g, curveEntry(low.b + 1).b);
    return mix(below, above, at - vec3(low));
}
#endif

#ifdef CUBE_SIZE
uniform sampler3D cube;
uniform vec3 cubeMin, cubeMax;

// Tetrahedral interpolation, which keeps a grey on the cube's diagonal: walk from a cell's first corner to its last,
// along the axes in the order of how far the colour is on each.
vec3 throughCube(vec3 color) {
    vec3 at = place(color, cubeMin, cubeMax, CUBE_SIZE);
    ivec3 low = clamp(ivec3(at), 0, CUBE_SIZE - 2);
    vec3 on = at - vec3(low);
    float most = max(on.r, max(on.g, on.b)), least = min(on.r, min(on.g, on.b));
    float middle = on.r + on.g + on.b - most - least;
    return (1.0 - most) * texelFetch(cube, low, 0).rgb
        + (most - middle) * texelFetch(cube, low + ivec3(equal(on, vec3(most))), 0).rgb
        + (middle - least) * texelFetch(cube, low + ivec3(notEqual(on, vec3(least))), 0).rgb
        + least * texelFetch(cube, low + 1, 0).rgb;
}
#endif

void main() {
    vec4 stored = fetch(tDiffuse, thisPixel());
    float covered = transparentBackground ? stored.a : 1.0;
    vec3 color = stored.rgb / max(covered, 1e-6);
#ifdef CURVE_SIZE
    color = throughCurve(color);
#endif
#ifdef CUBE_SIZE
    color = throughCube(color);
#endif
#ifndef LINEAR_OUTPUT
    color = clamp(color, 0.0, 1.0);
#endif
    gl_FragColor = vec4(mix(stored.rgb, color * covered, strength), stored.a);
}
