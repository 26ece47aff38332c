uniform sampler2D normals;
uniform sampler2D depths;

bool hasSurface(ivec2 pixel) {
    return fetch(normals, pixel).a > 0.0;
}

vec3 normalAt(ivec2 pixel) {
    return normalize(2.0 * fetch(normals, pixel).xyz - 1.0);
}

vec3 pointAt(ivec2 pixel) {
    return viewPosition(pixel, fetch(depths, pixel).r);
}

// How far from the truth a point may be, for the depth buffer's 24 bits.
float grainAt(ivec2 pixel) {
    float depth = fetch(depths, pixel).r;
    return distance(viewPosition(pixel, depth), viewPosition(pixel, depth - 1.8e-7));
}

