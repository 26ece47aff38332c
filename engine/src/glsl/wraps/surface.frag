// Writes the normal in view space, from 0 to 1, with an alpha of 1.
precision highp float;

// A fragment with less alpha is no surface.
uniform float trefoil_cutoff;
in vec3 trefoil_point;
in vec4 trefoil_smooth;
layout(location = 0) out vec4 trefoil_surface;

vec3 trefoil_normal;

// Safe for a vector too small to square.
vec3 trefoil_unit(vec3 v) {
    float largest = max(abs(v.x), max(abs(v.y), abs(v.z)));
    return largest > 0.0 ? normalize(v / largest) : vec3(0.0);
}

void trefoil_findNormal() {
    vec3 face = trefoil_unit(cross(trefoil_unit(dFdx(trefoil_point)), trefoil_unit(dFdy(trefoil_point))));
    // Points and lines have no face.
    if (face == vec3(0.0)) face = vec3(0.0, 0.0, 1.0);
    vec3 rounded = trefoil_unit(trefoil_smooth.xyz);
    float agreement = dot(rounded, face);
    trefoil_normal = trefoil_smooth.w > 0.999 && abs(agreement) > 0.5 ? rounded * sign(agreement) : face;
}

void trefoil_cover(float alpha) {
    if (trefoil_cutoff > 0.0 && alpha < trefoil_cutoff) discard;
    trefoil_surface = vec4(0.5 + 0.5 * trefoil_normal, 1.0);
}
