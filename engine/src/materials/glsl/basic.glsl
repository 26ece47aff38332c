#ifdef DASHED
uniform float dashSize;
uniform float gapSize;
varying float vLineDistance;
#endif

void tfDescribe(inout Surface s) {
#ifdef DASHED
    if (mod(vLineDistance, dashSize + gapSize) > dashSize) discard;
#endif
    s.specularStrength = tfSpecularStrength();
}

vec4 tfShade(Surface s) {
#ifdef USE_LIGHTMAP
    s.color *= s.bakedLight / TF_PI;
#endif
    return tfMirrored(s, s.color * s.occlusion + s.emissive);
}
