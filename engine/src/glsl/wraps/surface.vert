// Hands on where a vertex really is, in view space, and its smooth normal if that can be trusted.
precision highp float;

uniform mat4 trefoil_unproject;
out vec3 trefoil_point;
// `w` is 1 where there is a normal.
out vec4 trefoil_smooth;

void trefoil_place() {
    trefoil_point = (trefoil_unproject * gl_Position).xyz;
    trefoil_smooth = vec4(0.0);
}

void trefoil_shaded(vec3 direction) {
#if !defined(SPRITE) && !defined(POINTS) && !defined(USE_DISPLACEMENTMAP)
    trefoil_smooth = vec4(normalize(direction), 1.0);
#endif
}

void trefoil_unlessMoved(mat4 projection, mat4 placement, vec3 corner, vec3 direction) {
    vec4 plain = projection * (placement * vec4(corner, 1.0));
    if (distance(plain, gl_Position) > 2e-5 * length(plain)) return;
    trefoil_smooth = vec4(normalize(direction * inverse(mat3(placement))), 1.0);
}
