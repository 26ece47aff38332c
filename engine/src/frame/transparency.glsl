// Light that is added covers its pixel only as much as it is bright, so a spark has no dark square around it.
float trefoil_glow(vec3 light) {
    return clamp(max(light.r, max(light.g, light.b)), 0.0, 1.0);
}

// The same light, for blending that multiplies it by its alpha.
vec4 trefoil_added(vec4 color) {
    vec3 light = color.rgb * clamp(color.a, 0.0, 1.0);
    float glow = trefoil_glow(light);
    return vec4(light / max(glow, 1e-6), glow);
}
