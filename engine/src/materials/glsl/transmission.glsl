// Light from behind the surface, looked up in a picture of the opaque objects.
#ifdef USE_TRANSMISSION
uniform sampler2D transmissionSamplerMap;
uniform mat4 projectionMatrix;
uniform vec3 attenuationColor;
uniform float attenuationDistance;
#ifdef USE_DISPERSION
uniform float dispersion;
#endif
varying vec3 tfWorldScale;

// A cubic B-spline from four bilinear lookups (Sigg and Hadwiger, GPU Gems 2).
vec4 tfSmoothLevel(vec2 at, float level) {
    vec2 texels = vec2(max(textureSize(transmissionSamplerMap, 0) >> int(level), 1));
    vec2 place = at * texels - 0.5;
    vec2 t = fract(place);
    vec2 u = 1.0 - t;
    vec2 upper = (1.0 + t * (3.0 + t * (3.0 - 2.0 * t))) / 6.0;
    vec2 low = (floor(place) + 0.5 - u * u * u / (6.0 - 6.0 * upper)) / texels;
    vec2 high = (floor(place) + 1.5 + t * t * t / (6.0 * upper)) / texels;
    #define TF_ROW(row) mix(textureLod(transmissionSamplerMap, vec2(low.x, row), level), textureLod(transmissionSamplerMap, vec2(high.x, row), level), upper.x)
    return mix(TF_ROW(low.y), TF_ROW(high.y), upper.y);
}

// What is seen through the surface at one index of refraction, and how much of it the volume lets by.
vec4 tfSeenThrough(Surface s, float rough, float index, out vec3 survives) {
    vec3 bent = refract(normalize(s.position), s.normal, 1.0 / index) * mat3(viewMatrix);
    vec3 crossing = bent * s.thickness * tfWorldScale;
    bool absorbs = attenuationDistance > 0.0 && attenuationDistance < 1e30;
    survives = absorbs ? pow(max(attenuationColor, 1e-9), vec3(length(crossing) / attenuationDistance)) : vec3(1.0);

    vec4 exit = projectionMatrix * vec4(s.position + mat3(viewMatrix) * crossing, 1.0);
    vec2 at = 0.5 + 0.5 * exit.xy / exit.w;
    // An index near 1 bends nothing, however rough the surface.
    float level = log2(float(textureSize(transmissionSamplerMap, 0).x)) * rough * clamp(2.0 * (index - 1.0), 0.0, 1.0);
    return mix(tfSmoothLevel(at, floor(level)), tfSmoothLevel(at, ceil(level)), fract(level));
}

vec4 tfTransmitted(Surface s, TfLobes lobes) {
    vec3 survives;
    vec4 seen = tfSeenThrough(s, lobes.roughness, s.ior, survives);
#ifdef USE_DISPERSION
    float spread = 0.025 * dispersion * (s.ior - 1.0);
    vec3 other;
    seen.r = tfSeenThrough(s, lobes.roughness, s.ior - spread, other).r;
    seen.b = tfSeenThrough(s, lobes.roughness, s.ior + spread, other).b;
#endif
    survives *= lobes.diffuse;
    vec3 reflected = lobes.f0 * lobes.splitSum.x + lobes.f90 * lobes.splitSum.y;
    return vec4(seen.rgb * survives * (1.0 - reflected), mix(1.0, seen.a, dot(survives, vec3(1.0 / 3.0))));
}
#endif
