// The `main` of that fragment stage: three.js's chunks in three.js's order.
void main() {
#ifdef SPECULAR_GLOSSINESS
    vec4 tfFinish = vec4(specular, glossiness);
#ifdef USE_SPECULARMAP
    tfFinish *= texture(specularMap, vSpecularMapUv);
#endif
    float roughness = 1.0 - tfFinish.a, metalness = 0.0;
#endif
#ifdef USE_SHEEN
    vec3 sheenColor = tfSheenColor();
#endif
#ifdef TF_CUSTOM_MAIN
    #include "custom_start.frag"
#endif
    vec4 diffuseColor = vec4(diffuse, opacity);
    #include <clipping_planes_fragment>
#ifdef DASHED
    if (mod(vLineDistance, dashSize + gapSize) > dashSize) discard;
#endif
    ReflectedLight reflectedLight = ReflectedLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
#if defined(TF_USES_csm_Emissive)
    vec3 totalEmissiveRadiance = csm_Emissive;
#elif defined(LIT)
    vec3 totalEmissiveRadiance = emissive * emissiveIntensity;
#endif
    #include <logdepthbuf_fragment>
#ifdef POINTS
    #include <map_particle_fragment>
#else
    #include <map_fragment>
#endif
    #include <color_fragment>
#ifdef TF_USES_csm_DiffuseColor
    diffuseColor = csm_DiffuseColor;
#endif
#ifndef POINTS
    #include <alphamap_fragment>
#endif
    #include <alphatest_fragment>
    #include <alphahash_fragment>
#ifdef STANDARD
    #include <roughnessmap_fragment>
#ifdef TF_USES_csm_Roughness
    roughnessFactor = csm_Roughness;
#endif
    #include <metalnessmap_fragment>
#ifdef TF_USES_csm_Metalness
    metalnessFactor = csm_Metalness;
#endif
#else
    #include <specularmap_fragment>
#endif

#ifdef TF_SHADED
    #include <normal_fragment_begin>
    #include <normal_fragment_maps>
#ifdef TF_USES_csm_FragNormal
    normal = csm_FragNormal;
#endif
#ifdef TF_USES_csm_Bump
    normal = tfTilted(normal, csm_Bump);
#endif
#endif
#ifdef STANDARD
    #include <clearcoat_normal_fragment_begin>
#if defined(TF_USES_csm_ClearcoatNormal) && defined(USE_CLEARCOAT)
    clearcoatNormal = tfTilted(clearcoatNormal, csm_ClearcoatNormal);
#endif
    #include <clearcoat_normal_fragment_maps>
#endif

#ifdef LIT
    #include <emissivemap_fragment>
#if defined(STANDARD)
    #include <lights_physical_fragment>
#elif defined(PHONG)
    #include <lights_phong_fragment>
#elif defined(LAMBERT)
    #include <lights_lambert_fragment>
#else
    #include <lights_toon_fragment>
#endif
#ifdef USE_DIFFUSE_TRANSMISSION
    tfThrough = tfTranslucency();
#endif
#ifdef SPECULAR_GLOSSINESS
    material.specularColor = material.specularColorBlended = tfFinish.rgb;
#endif
    #include <lights_fragment_begin>
    #include <lights_fragment_maps>
    #include <lights_fragment_end>
#ifdef USE_DIFFUSE_TRANSMISSION
    reflectedLight.indirectDiffuse += tfIrradiance(-normal) * tfPassing(material, normal, geometryViewDir)
        * (1.0 - TF_SHARE(material, specularColor, iridescenceF0Dielectric));
#endif
#elif defined(USE_LIGHTMAP)
    reflectedLight.indirectDiffuse = lightMapIntensity / TF_PI * texture(lightMap, vLightMapUv).rgb;
#else
    reflectedLight.indirectDiffuse = vec3(1.0);
#endif
    #include <aomap_fragment>
#ifdef TF_USES_csm_AO
    reflectedLight.indirectDiffuse *= 1.0 - csm_AO;
#endif

#if defined(STANDARD)
    vec3 totalDiffuse = reflectedLight.indirectDiffuse + reflectedLight.directDiffuse;
    vec3 totalSpecular = reflectedLight.indirectSpecular + reflectedLight.directSpecular;
    #include <transmission_fragment>
    vec3 outgoingLight = totalEmissiveRadiance + totalDiffuse + totalSpecular + sheenSpecularDirect + sheenSpecularIndirect;
#ifdef USE_CLEARCOAT
    vec3 Fcc = mix(material.clearcoatF0, vec3(material.clearcoatF90), tfGrazing(tfCosine(clearcoatNormal, geometryViewDir)));
    outgoingLight += material.clearcoat * (clearcoatSpecularDirect + clearcoatSpecularIndirect - Fcc * outgoingLight);
#endif
#elif defined(LIT)
    vec3 outgoingLight = totalEmissiveRadiance + reflectedLight.indirectDiffuse + reflectedLight.directDiffuse
        + reflectedLight.indirectSpecular + reflectedLight.directSpecular;
#elif defined(TF_MATCAP_MATERIAL)
    vec4 matcapColor = tfMatcap(-vViewPosition, normal);
    vec3 outgoingLight = diffuseColor.rgb * matcapColor.rgb;
#elif defined(TF_NORMAL_MATERIAL)
    vec3 outgoingLight = 0.5 + 0.5 * normalize(normal);
#elif defined(TF_SHADOW_MATERIAL)
    vec3 outgoingLight = diffuseColor.rgb;
    diffuseColor.a *= tfInShadow(-vViewPosition, nonPerturbedNormal);
#else
    vec3 outgoingLight = diffuseColor.rgb * reflectedLight.indirectDiffuse;
#endif
#ifndef STANDARD
    #include <envmap_fragment>
#endif

    #include <opaque_fragment>
#ifdef TF_DEPTH_MATERIAL
    gl_FragColor = tfDepth();
#endif
#ifdef TF_USES_csm_FragColor
    gl_FragColor = mix(gl_FragColor, csm_FragColor, csm_UnlitFac);
#endif
#if defined(TF_USES_csm_DepthAlpha) && (defined(SHADOW_PASS) || defined(TF_DEPTH_MATERIAL))
    if (csm_DepthAlpha < 1.0) discard;
#endif
#ifndef DATA_OUTPUT
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
    #include <premultiplied_alpha_fragment>
    #include <dithering_fragment>
#endif
#ifdef SHADOW_PASS
    // Only the discards count, so the driver drops all that does not lead to one.
    gl_FragColor = vec4(1.0);
#endif
}
