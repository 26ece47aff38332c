// The standard model under layers: from the bottom, transmission, the base with its film and grain, sheen, clearcoat.

vec4 tfShade(Surface s) {
    TfLobes lobes = tfLobes(s);
    float facingEye = tfCosine(s.normal, s.viewDirection);
    ReflectedLight base = ReflectedLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    vec3 fibers = vec3(0.0);
    vec3 coat = vec3(0.0);

#ifdef USE_IRIDESCENCE
    float filmed = s.iridescenceThickness == 0.0 ? 0.0 : clamp(s.iridescence, 0.0, 1.0);
    vec3 overDielectric = tfThinFilm(1.0, s.iridescenceIOR, facingEye, s.iridescenceThickness, lobes.dielectricF0);
    vec3 overMetal = tfThinFilm(1.0, s.iridescenceIOR, facingEye, s.iridescenceThickness, s.color);
    vec3 dielectricF0 = mix(lobes.dielectricF0, tfEquivalentF0(overDielectric, 1.0, facingEye), filmed);
    vec3 metalF0 = mix(s.color, tfEquivalentF0(overMetal, 1.0, facingEye), filmed);
    lobes.dielectricShare = tfSpecularShare(dielectricF0, lobes.f90, lobes.splitSum);
    lobes.specularShare = mix(lobes.dielectricShare, tfSpecularShare(metalF0, lobes.f90, lobes.splitSum), s.metalness);
#endif
#ifdef USE_SHEEN
    float densest = max(s.sheen.r, max(s.sheen.g, s.sheen.b));
    float fiberShare = tfFiberShare(s.normal, s.viewDirection, s.sheenRoughness);
#endif
#ifdef USE_CLEARCOAT
    float coatRoughness = tfFilteredRoughness(s.clearcoatRoughness, s.geometryNormal);
#endif
#ifdef USE_DIFFUSE_TRANSMISSION
    float reflected = 1.0 - s.diffuseTransmission;
    vec3 translucent = s.diffuseTransmission * s.diffuseTransmissionColor * (1.0 - s.metalness) / TF_PI;
#ifdef USE_SHEEN
    translucent *= 1.0 - densest * fiberShare;
#endif
    vec3 fromBehind = tfIrradiance(-s.normal) * (1.0 - lobes.dielectricShare) * s.occlusion;
#endif

    ivec3 lights = tfLightsAt(s.position);
    for (int i = 0; i < lights.x; i++) {
        IncidentLight light;
        if (!tfLight(lights, i, s.position, s.geometryNormal, light)) continue;
#ifdef USE_DIFFUSE_TRANSMISSION
        if (dot(s.normal, light.direction) < 0.0) {
            float through = tfGrazingThrough(s.normal, s.viewDirection, light.direction);
            fromBehind += light.color * tfCosine(-s.normal, light.direction)
                * (1.0 - mix(lobes.dielectricF0, vec3(lobes.f90), through));
            continue;
        }
#endif
        vec3 arriving = light.color * tfCosine(s.normal, light.direction);
        float grazing = tfGrazing(tfCosine(s.viewDirection, normalize(s.viewDirection + light.direction)));
        vec3 fresnel = mix(lobes.f0, vec3(lobes.f90), grazing);
#ifdef USE_CLEARCOAT
        coat += light.color * tfCosine(s.clearcoatNormal, light.direction) * mix(0.04, 1.0, grazing)
            * tfGgx(s.clearcoatNormal, s.viewDirection, light.direction, coatRoughness);
#endif
#ifdef USE_SHEEN
        fibers += arriving * s.sheen * tfFibers(s.normal, s.viewDirection, light.direction, s.sheenRoughness);
        arriving *= 1.0 - densest * max(fiberShare, tfFiberShare(s.normal, light.direction, s.sheenRoughness));
#endif
#ifdef USE_IRIDESCENCE
        fresnel = mix(fresnel, mix(overDielectric, overMetal, s.metalness), filmed);
#endif
#ifdef USE_ANISOTROPY
        float facets = tfBrushedGgx(mat3(s.anisotropyDirection, s.anisotropyAcross, s.normal), s.viewDirection,
            light.direction, tfWidthAlongGrain(lobes.roughness, s.anisotropy), lobes.roughness * lobes.roughness);
#else
        float facets = tfGgx(s.normal, s.viewDirection, light.direction, lobes.roughness);
#endif
        base.directSpecular += arriving * fresnel * facets * lobes.gain;
        base.directDiffuse += arriving * (1.0 - mix(lobes.dielectricF0, vec3(lobes.f90), grazing)) * lobes.diffuse / TF_PI;
    }
#if NUM_RECT_AREA_LIGHTS > 0
    tfAddRects(lobes, s.position, base);
#ifdef USE_CLEARCOAT
    coat += tfRectsGloss(s.position, s.clearcoatNormal, s.viewDirection, coatRoughness, vec3(0.04), 1.0);
#endif
#endif

    vec3 around = (tfIrradiance(s.normal) + s.bakedLight) / TF_PI;
#ifdef USE_ANISOTROPY
    vec3 bent = tfBrushedNormal(s.viewDirection, s.normal, lobes.roughness, s.anisotropyAcross, s.anisotropy);
    vec3 mirrored = tfRadiance(s.viewDirection, bent, lobes.roughness);
#else
    vec3 mirrored = tfRadiance(s.viewDirection, s.normal, lobes.roughness);
#endif
#ifdef USE_SHEEN
    fibers += around * s.sheen * fiberShare * s.occlusion;
    around *= 1.0 - densest * fiberShare;
    mirrored *= 1.0 - densest * fiberShare;
#endif
    base.indirectDiffuse = around * lobes.diffuse * (1.0 - lobes.dielectricShare);
    base.indirectSpecular = mirrored * lobes.specularShare;
    tfOcclude(lobes, s.occlusion, base);

    vec4 result = vec4(base.directDiffuse + base.indirectDiffuse, 1.0);
#ifdef USE_DIFFUSE_TRANSMISSION
    result.rgb = result.rgb * reflected + fromBehind * translucent;
#endif
#ifdef USE_TRANSMISSION
    result = mix(result, tfTransmitted(s, lobes), s.transmission);
#endif
    result.rgb += base.directSpecular + base.indirectSpecular + s.emissive + fibers;

#ifdef USE_CLEARCOAT
    float coatFacingEye = tfCosine(s.clearcoatNormal, s.viewDirection);
    coat += tfRadiance(s.viewDirection, s.clearcoatNormal, coatRoughness)
        * dot(vec2(0.04, 1.0), tfSplitSum(coatRoughness, coatFacingEye))
        * tfGlossOcclusion(s.occlusion, coatFacingEye, coatRoughness);
    result.rgb += clamp(s.clearcoat, 0.0, 1.0) * (coat - result.rgb * mix(0.04, 1.0, tfGrazing(coatFacingEye)));
#endif
    return vec4(result.rgb, result.a * s.alpha);
}
