// What the physical material adds to a Surface.
#include <layer_terms>
uniform float ior;
uniform float specularIntensity;
uniform vec3 specularColor;
#ifdef USE_SPECULAR_COLORMAP
uniform sampler2D specularColorMap;
#endif
#ifdef USE_SPECULAR_INTENSITYMAP
uniform sampler2D specularIntensityMap;
#endif

void tfDescribeSpecular(inout Surface s) {
    float amplitude = (ior - 1.0) / (ior + 1.0);
    s.ior = ior;
    s.specular = amplitude * amplitude * specularColor;
    s.specularStrength = specularIntensity;
#ifdef USE_SPECULAR_COLORMAP
    s.specular *= texture(specularColorMap, vSpecularColorMapUv).rgb;
#endif
#ifdef USE_SPECULAR_INTENSITYMAP
    s.specularStrength *= texture(specularIntensityMap, vSpecularIntensityMapUv).a;
#endif
    s.specular = min(s.specular, 1.0);
}

#ifdef USE_CLEARCOAT
uniform float clearcoat;
uniform float clearcoatRoughness;
#ifdef USE_CLEARCOATMAP
uniform sampler2D clearcoatMap;
#endif
#ifdef USE_CLEARCOAT_ROUGHNESSMAP
uniform sampler2D clearcoatRoughnessMap;
#endif
#ifdef USE_CLEARCOAT_NORMALMAP
uniform sampler2D clearcoatNormalMap;
uniform vec2 clearcoatNormalScale;
#endif

void tfDescribeClearcoat(inout Surface s) {
    s.clearcoat = clearcoat;
    s.clearcoatRoughness = clearcoatRoughness;
#ifdef USE_CLEARCOATMAP
    s.clearcoat *= texture(clearcoatMap, vClearcoatMapUv).r;
#endif
#ifdef USE_CLEARCOAT_ROUGHNESSMAP
    s.clearcoatRoughness *= texture(clearcoatRoughnessMap, vClearcoatRoughnessMapUv).g;
#endif
#ifdef USE_CLEARCOAT_NORMALMAP
    vec3 tilt = 2.0 * texture(clearcoatNormalMap, vClearcoatNormalMapUv).xyz - 1.0;
    tilt.xy *= TF_RELIEF * clearcoatNormalScale;
    s.clearcoatNormal = normalize(tfTangentFrame(s.position, s.geometryNormal, vClearcoatNormalMapUv) * tilt);
#endif
}
#endif

#ifdef USE_SHEEN
uniform float sheen;
uniform vec3 sheenColor;
uniform float sheenRoughness;
#ifdef USE_SHEEN_COLORMAP
uniform sampler2D sheenColorMap;
#endif
#ifdef USE_SHEEN_ROUGHNESSMAP
uniform sampler2D sheenRoughnessMap;
#endif

void tfDescribeSheen(inout Surface s) {
    s.sheen = sheen * sheenColor;
    s.sheenRoughness = min(sheenRoughness, 1.0);
#ifdef USE_SHEEN_COLORMAP
    s.sheen *= texture(sheenColorMap, vSheenColorMapUv).rgb;
#endif
#ifdef USE_SHEEN_ROUGHNESSMAP
    s.sheenRoughness *= texture(sheenRoughnessMap, vSheenRoughnessMapUv).a;
#endif
}
#endif

#ifdef USE_IRIDESCENCE
uniform float iridescence;
uniform float iridescenceIOR;
uniform float iridescenceThicknessMinimum;
uniform float iridescenceThicknessMaximum;
#ifdef USE_IRIDESCENCEMAP
uniform sampler2D iridescenceMap;
#endif
#ifdef USE_IRIDESCENCE_THICKNESSMAP
uniform sampler2D iridescenceThicknessMap;
#endif

void tfDescribeIridescence(inout Surface s) {
    float part = 1.0;
    s.iridescence = iridescence;
#ifdef USE_IRIDESCENCEMAP
    s.iridescence *= texture(iridescenceMap, vIridescenceMapUv).r;
#endif
#ifdef USE_IRIDESCENCE_THICKNESSMAP
    part *= texture(iridescenceThicknessMap, vIridescenceThicknessMapUv).g;
#endif
    s.iridescenceIOR = iridescenceIOR;
    s.iridescenceThickness = mix(iridescenceThicknessMinimum, iridescenceThicknessMaximum, part);
}
#endif

#ifdef USE_ANISOTROPY
uniform float anisotropy;
uniform float anisotropyRotation;
#ifdef USE_ANISOTROPYMAP
uniform sampler2D anisotropyMap;
#endif

void tfDescribeAnisotropy(inout Surface s) {
    vec2 grain = vec2(cos(anisotropyRotation), sin(anisotropyRotation));
    s.anisotropy = anisotropy;
#ifdef USE_ANISOTROPYMAP
    vec3 texel = texture(anisotropyMap, vAnisotropyMapUv).rgb;
    grain = mat2(grain, -grain.y, grain.x) * normalize(texel.rg - 0.5);
    s.anisotropy *= texel.b;
#endif
#ifdef USE_NORMALMAP
    mat3 frame = tfTangentFrame(s.position, s.geometryNormal, vNormalMapUv);
#else
    mat3 frame = tfTangentFrame(s.position, s.geometryNormal, vUv);
#endif
    s.anisotropyDirection = frame * vec3(grain, 0.0);
    s.anisotropyAcross = frame * vec3(-grain.y, grain.x, 0.0);
}
#endif

#ifdef USE_TRANSMISSION
uniform float transmission;
uniform float thickness;
uniform vec3 attenuationColor;
uniform float attenuationDistance;
#ifdef USE_TRANSMISSIONMAP
uniform sampler2D transmissionMap;
#endif
#ifdef USE_THICKNESSMAP
uniform sampler2D thicknessMap;
#endif

void tfDescribeTransmission(inout Surface s) {
    s.transmission = transmission;
    s.thickness = thickness;
#ifdef USE_TRANSMISSIONMAP
    s.transmission *= texture(transmissionMap, vTransmissionMapUv).r;
#endif
#ifdef USE_THICKNESSMAP
    s.thickness *= texture(thicknessMap, vThicknessMapUv).g;
#endif
}
#endif
#include <translucency_pars_fragment>

void tfDescribe(inout Surface s) {
    tfDescribeBase(s);
    tfDescribeSpecular(s);
#ifdef USE_CLEARCOAT
    tfDescribeClearcoat(s);
#endif
#ifdef USE_SHEEN
    tfDescribeSheen(s);
#endif
#ifdef USE_IRIDESCENCE
    tfDescribeIridescence(s);
#endif
#ifdef USE_ANISOTROPY
    tfDescribeAnisotropy(s);
#endif
#ifdef USE_TRANSMISSION
    tfDescribeTransmission(s);
#endif
#ifdef USE_DIFFUSE_TRANSMISSION
    vec4 through = tfTranslucency();
    s.diffuseTransmission = through.a;
    s.diffuseTransmissionColor = through.rgb;
#endif
}
