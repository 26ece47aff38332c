// Interference in a thin film, after Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling
// of Varying Iridescence" (2017).
#ifdef USE_IRIDESCENCE

// The eye's response, in linear sRGB, to a spectrum that ripples with this path difference in nanometers: the Fourier
// transform of four Gaussians that fit the CIE curves, two of them for X.
vec3 tfRippleColor(float path, vec3 shift) {
    const vec4 height = vec4(5.4856, 4.4201, 5.2481, 0.9747) * 1e-13 / 1.0685e-7;
    const vec4 middle = vec4(1.6810, 1.7953, 2.2084, 2.2399) * 1e6;
    const vec4 variance = vec4(4.3278, 9.3046, 6.6121, 4.5282) * 1e9;
    float rate = 2e-9 * TF_PI * path;
    vec4 lobes = height * sqrt(2.0 * TF_PI * variance) * exp(-variance * rate * rate) * cos(middle * rate + shift.xyzx);
    vec3 xyz = lobes.xyz + vec3(lobes.w, 0.0, 0.0);
    return vec3(dot(xyz, vec3(3.2404542, -1.5371385, -0.4985314)), dot(xyz, vec3(-0.969266, 1.8760108, 0.041556)),
        dot(xyz, vec3(0.0556434, -0.2040259, 1.0572252)));
}

vec3 tfBoundaryReflectance(vec3 from, vec3 into, float cosine) {
    vec3 amplitude = (into - from) / (into + from);
    return mix(amplitude * amplitude, vec3(1.0), tfGrazing(cosine));
}

// What a base that reflects `f0` reflects under the surface's film.
vec3 tfThinFilm(Surface s, vec3 f0, float cosine) {
    float film = mix(1.0, s.iridescenceIOR, smoothstep(0.0, 0.03, s.iridescenceThickness));
    float insideSquared = 1.0 - (1.0 - cosine * cosine) / (film * film);
    if (insideSquared < 0.0) return vec3(1.0);
    float inside = sqrt(insideSquared);
    vec3 base = 2.0 / (1.0 - sqrt(clamp(f0, 0.0, 0.9999))) - 1.0;

    vec3 top = tfBoundaryReflectance(vec3(1.0), vec3(film), cosine);
    vec3 bottom = tfBoundaryReflectance(vec3(film), base, inside);
    vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 fromBelow = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);

    // Each reflection off a thinner medium turns the wave over.
    vec3 shift = TF_PI * (float(film >= 1.0) + vec3(lessThan(base, vec3(film))));
    float path = 2.0 * film * s.iridescenceThickness * inside;
    vec3 ripples = sqrt(roundTrip) * tfRippleColor(path, shift) + roundTrip * tfRippleColor(2.0 * path, 2.0 * shift);
    return max(top + fromBelow + 2.0 * (fromBelow + top - 1.0) * ripples, 0.0);
}

// The f0 for which Schlick's formula gives this reflectance at this angle.
vec3 tfEquivalentF0(vec3 reflectance, float cosine) {
    float grazing = min(pow(1.0 - cosine, 5.0), 0.9999);
    return (reflectance - grazing) / (1.0 - grazing);
}
#endif
