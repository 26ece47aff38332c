// Light from behind the surface, looked up in a picture of the opaque objects.
#ifdef USE_TRANSMISSION
uniform sampler2D transmissionSamplerMap;
uniform mat4 projectionMatrix;
#ifdef USE_DISPERSION
uniform float dispersion;
#endif
varying vec3 tfWorldScale;

// What is seen through the surface at one index of refraction, and how much of it the volume lets by.
vec4 tfSeenThrough(Surface s, float rough, float index, out vec3 survives) {
    vec3 bent = refract(normalize(s.position), s.normal, 1.0 / index) * mat3(viewMatrix);
    vec3 crossing = bent * s.thickness * tfWorldScale;
    survives = tfSurviving(length(crossing), attenuationColor, attenuationDistance);

    vec4 exit = projectionMatrix * vec4(s.position + mat3(viewMatrix) * crossing, 1.0);
    return tfBehind(transmissionSamplerMap, 0.5 + 0.5 * exit.xy / exit.w, rough, index);
}

vec4 tfTransmitted(Surface s, TfLobes lobes) {
    vec3 survives;
    vec4 seen = tfSeenThrough(s, lobes.roughness, s.ior, survives);
#ifdef USE_DISPERSION
    float spread = tfIndexSpread(dispersion, s.ior);
    vec3 other;
    seen.r = tfSeenThrough(s, lobes.roughness, s.ior - spread, other).r;
    seen.b = tfSeenThrough(s, lobes.roughness, s.ior + spread, other).b;
#endif
    survives *= lobes.diffuse;
    vec3 reflected = lobes.f0 * lobes.splitSum.x + lobes.f90 * lobes.splitSum.y;
    return vec4(seen.rgb * survives * (1.0 - reflected), mix(1.0, seen.a, dot(survives, vec3(1.0 / 3.0))));
}
#endif
