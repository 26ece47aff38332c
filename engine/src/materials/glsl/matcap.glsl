#ifdef USE_MATCAP
uniform sampler2D matcap;
#endif

void tfDescribe(inout Surface s) {}

vec4 tfShade(Surface s) {
    // The ball in the picture faces the eye from wherever the point is. Its very rim is left out.
    vec3 back = -normalize(s.position);
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), back));
    vec2 onBall = 0.5 + 0.495 * (s.normal * mat2x3(right, cross(back, right)));
#ifdef USE_MATCAP
    vec3 shade = texture(matcap, onBall).rgb;
#else
    vec3 shade = vec3(0.2 + 0.6 * onBall.y);
#endif
    return vec4(s.color * shade + s.emissive, s.alpha);
}
