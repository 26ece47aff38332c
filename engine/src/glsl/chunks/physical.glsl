// three.js's physical model under its own names, made of the terms that the built-in material is made of.

//# lights_physical_pars_fragment
#include <light_loop_pars>
#include <base_terms>
#include <layer_terms>
#ifndef USE_DFG_TABLE
uniform sampler2D dfgLUT;
#endif

struct PhysicalMaterial {
    vec3 diffuseColor; vec3 diffuseContribution; vec3 specularColor; vec3 specularColorBlended;
    float roughness; float metalness; float specularF90; float dispersion; vec2 dfg; vec3 multiScatteringCompensation;
#ifdef USE_DIFFUSE_ROUGHNESS
    float diffuseRoughness;
#endif
#ifdef USE_RETROREFLECTION
    float retroreflectivity;
#endif
#ifdef USE_CLEARCOAT
    float clearcoat; float clearcoatRoughness; vec3 clearcoatF0; float clearcoatF90;
#endif
#ifdef USE_IRIDESCENCE
    float iridescence; float iridescenceIOR; float iridescenceThickness;
    vec3 iridescenceFresnel; vec3 iridescenceF0Dielectric; vec3 iridescenceF0Metallic;
#endif
#ifdef USE_SHEEN
    vec3 sheenColor; float sheenRoughness;
#endif
#ifdef IOR
    float ior;
#endif
#ifdef USE_TRANSMISSION
    float transmission; float transmissionAlpha; float thickness; float attenuationDistance; vec3 attenuationColor;
#endif
#ifdef USE_ANISOTROPY
    float anisotropy; float alphaT; vec3 anisotropyT; vec3 anisotropyB;
#endif
};

// The light of the two outer layers is summed apart from `reflectedLight`.
vec3 clearcoatSpecularDirect = vec3(0.0), clearcoatSpecularIndirect = vec3(0.0);
vec3 sheenSpecularDirect = vec3(0.0), sheenSpecularIndirect = vec3(0.0);

// GGX's distribution (Walter and others, 2007) and Smith's visibility (Heitz, 2014), each on its own.
float D_GGX(float width, float peak) {
    float root = width / mix(1.0, width * width, peak * peak);
    return root * root / TF_PI;
}
float V_GGX_SmithCorrelated(float width, float lamp, float eye) {
    vec2 cosines = vec2(lamp, eye);
    return 0.5 / max(dot(cosines.yx, sqrt(mix(cosines * cosines, vec2(1.0), width * width))), 1e-6);
}
#ifdef USE_ANISOTROPY
float D_GGX_Anisotropic(float along, float across, float peak, float peakAlong, float peakAcross) {
    vec3 unstretched = vec3(peakAlong / along, peakAcross / across, peak);
    float falloff = dot(unstretched, unstretched);
    return 1.0 / (TF_PI * along * across * falloff * falloff);
}
float V_GGX_SmithCorrelated_Anisotropic(float along, float across, float eyeAlong, float eyeAcross, float lampAlong,
                                        float lampAcross, float eye, float lamp) {
    vec3 stretch = vec3(along, across, 1.0);
    vec2 lengths = vec2(length(stretch * vec3(eyeAlong, eyeAcross, eye)), length(stretch * vec3(lampAlong, lampAcross, lamp)));
    return 0.5 / max(dot(vec2(lamp, eye), lengths), 1e-6);
}
#endif

vec3 Schlick_to_F0(vec3 reflectance, float f90, float cosine) {
    return tfEquivalentF0(reflectance, f90, clamp(cosine, 0.0, 1.0));
}
vec3 tfFresnel(vec3 f0, float f90, vec3 toEye, vec3 toLight) {
    return mix(f0, vec3(f90), tfGrazing(tfCosine(toEye, normalize(toEye + toLight))));
}

vec3 BRDF_GGX(vec3 toLight, vec3 toEye, vec3 facing, PhysicalMaterial m) {
    vec3 fresnel = tfFresnel(m.specularColorBlended, m.specularF90, toEye, toLight);
    float rough = max(m.roughness, 0.045);
#ifdef USE_IRIDESCENCE
    fresnel = mix(fresnel, m.iridescenceFresnel, m.iridescence);
#endif
#ifdef USE_ANISOTROPY
    mat3 frame = mat3(m.anisotropyT, m.anisotropyB, facing);
    return fresnel * tfBrushedGgx(frame, toEye, toLight, max(m.alphaT, rough * rough), rough * rough);
#else
    return fresnel * tfGgx(facing, toEye, toLight, rough);
#endif
}
#ifdef USE_CLEARCOAT
vec3 BRDF_GGX_Clearcoat(vec3 toLight, vec3 toEye, vec3 facing, PhysicalMaterial m) {
    return tfFresnel(m.clearcoatF0, m.clearcoatF90, toEye, toLight)
        * tfGgx(facing, toEye, toLight, max(m.clearcoatRoughness, 0.045));
}
#endif
#ifdef USE_SHEEN
float D_Charlie(float rough, float peak) { return tfFiberSpread(rough, peak); }
float V_Neubelt(float eye, float lamp) { return tfFibersSeen(eye, lamp); }
vec3 BRDF_Sheen(vec3 toLight, vec3 toEye, vec3 facing, vec3 tint, float rough) {
    return tint * tfFibers(facing, toEye, toLight, rough);
}
// What the fibers leave for the layers under them.
float tfUnderFibers(PhysicalMaterial m, vec3 facing, vec3 toward) {
    return 1.0 - max(m.sheenColor.r, max(m.sheenColor.g, m.sheenColor.b)) * tfFiberShare(facing, toward, m.sheenRoughness);
}
#endif
float IBLSheenBRDF(vec3 facing, vec3 toEye, float rough) { return tfFiberShare(facing, toEye, rough); }

vec3 EnvironmentBRDF(vec3 facing, vec3 toEye, vec3 f0, float f90, float rough) {
    return mat2x3(f0, vec3(f90)) * tfSplitSum(rough, tfCosine(facing, toEye));
}
void computeMultiscattering(vec2 splitSum, vec3 f0, float f90, inout vec3 once, inout vec3 again) {
    vec3 first = mat2x3(f0, vec3(f90)) * splitSum;
    once += first;
    again += tfSpecularShare(f0, f90, splitSum) - first;
}
#ifdef USE_IRIDESCENCE
void computeMultiscatteringIridescence(vec2 splitSum, vec3 f0, float f90, float filmed, vec3 filmF0, inout vec3 once,
                                       inout vec3 again) {
    computeMultiscattering(splitSum, mix(f0, filmF0, filmed), f90, once, again);
}
#define TF_SHARE(m, f0, filmF0) tfSpecularShare(mix(m.f0, m.filmF0, m.iridescence), m.specularF90, m.dfg)
#else
#define TF_SHARE(m, f0, filmF0) tfSpecularShare(m.f0, m.specularF90, m.dfg)
#endif
float computeSpecularOcclusion(float cosine, float open, float rough) { return tfGlossOcclusion(open, cosine, rough); }
vec3 computeMultiBounceOcclusion(float open, vec3 albedo) { return tfInterreflected(open, albedo); }

#include <rough_diffuse>
#include <area_lights>

#ifdef USE_DIFFUSE_TRANSMISSION
// What `tfTranslucency` gives, and what that makes of the light that arrives behind.
vec4 tfThrough = vec4(0.0);
vec3 tfPassing(PhysicalMaterial m, vec3 facing, vec3 toEye) {
    vec3 passing = tfThrough.a * tfThrough.rgb * (1.0 - m.metalness) / TF_PI;
#ifdef USE_SHEEN
    passing *= tfUnderFibers(m, facing, toEye);
#endif
    return passing;
}
#endif

void RE_Direct_Physical(IncidentLight light, TF_GEOMETRY, PhysicalMaterial m, inout ReflectedLight sum) {
    vec3 toLight = light.direction;
#ifdef USE_DIFFUSE_TRANSMISSION
    if (dot(facing, toLight) < 0.0) {
        sum.directDiffuse += light.color * tfCosine(-facing, toLight) * tfPassing(m, facing, toEye)
            * (1.0 - mix(m.specularColor, vec3(m.specularF90), tfGrazingThrough(facing, toEye, toLight)));
        return;
    }
#endif
    vec3 arriving = light.color * tfCosine(facing, toLight);
#ifdef USE_CLEARCOAT
    clearcoatSpecularDirect += light.color * tfCosine(coatFacing, toLight) * BRDF_GGX_Clearcoat(toLight, toEye, coatFacing, m);
#endif
#ifdef USE_SHEEN
    sheenSpecularDirect += arriving * BRDF_Sheen(toLight, toEye, facing, m.sheenColor, m.sheenRoughness);
    arriving *= min(tfUnderFibers(m, facing, toEye), tfUnderFibers(m, facing, toLight));
#endif
    // The gloss, and the share of the light that it keeps from the diffuse.
    #define TF_GLOSS(eye) mat2x3(BRDF_GGX(toLight, eye, facing, m), tfFresnel(m.specularColor, m.specularF90, eye, toLight))
    mat2x3 gloss = TF_GLOSS(toEye);
#ifdef USE_RETROREFLECTION
    gloss += clamp(m.retroreflectivity, 0.0, 1.0) * (TF_GLOSS(reflect(-toEye, facing)) - gloss);
#endif
#ifdef USE_DIFFUSE_ROUGHNESS
    vec3 matte = (1.0 - m.metalness) * BRDF_EON(toLight, toEye, facing, m.diffuseColor, m.diffuseRoughness);
#else
    vec3 matte = m.diffuseContribution / TF_PI;
#endif
#ifdef USE_DIFFUSE_TRANSMISSION
    matte *= 1.0 - tfThrough.a;
#endif
    sum.directSpecular += arriving * gloss[0] * m.multiScatteringCompensation;
    sum.directDiffuse += arriving * (1.0 - gloss[1]) * matte;
}

void RE_IndirectDiffuse_Physical(vec3 arriving, TF_GEOMETRY, PhysicalMaterial m, inout ReflectedLight sum) {
    vec3 around = arriving / TF_PI;
#ifdef USE_SHEEN
    sheenSpecularIndirect += around * m.sheenColor * tfFiberShare(facing, toEye, m.sheenRoughness);
    around *= tfUnderFibers(m, facing, toEye);
#endif
#ifdef USE_DIFFUSE_ROUGHNESS
    around *= (1.0 - m.metalness) * EON_DirectionalAlbedo(m.diffuseColor, m.diffuseRoughness, tfCosine(facing, toEye));
#else
    around *= m.diffuseContribution;
#endif
#ifdef USE_DIFFUSE_TRANSMISSION
    around *= 1.0 - tfThrough.a;
#endif
    sum.indirectDiffuse += around * (1.0 - TF_SHARE(m, specularColor, iridescenceF0Dielectric));
}

void RE_IndirectSpecular_Physical(vec3 mirrored, vec3 onCoat, TF_GEOMETRY, PhysicalMaterial m, inout ReflectedLight sum) {
#ifdef USE_CLEARCOAT
    clearcoatSpecularIndirect += onCoat * EnvironmentBRDF(coatFacing, toEye, m.clearcoatF0, m.clearcoatF90, m.clearcoatRoughness);
#endif
#ifdef USE_SHEEN
    mirrored *= tfUnderFibers(m, facing, toEye);
#endif
    sum.indirectSpecular += mirrored * mix(
        TF_SHARE(m, specularColor, iridescenceF0Dielectric), TF_SHARE(m, diffuseColor, iridescenceF0Metallic), m.metalness);
}

#define RE_Direct RE_Direct_Physical
#define RE_Direct_RectArea RE_Direct_RectArea_Physical
#define RE_IndirectDiffuse RE_IndirectDiffuse_Physical
#define RE_IndirectSpecular RE_IndirectSpecular_Physical

//# lights_physical_fragment
PhysicalMaterial material;
material.diffuseColor = diffuseColor.rgb;
material.metalness = metalnessFactor;
material.roughness = tfFilteredRoughness(roughnessFactor, nonPerturbedNormal);
float geometryRoughness = tfTurning(nonPerturbedNormal);

float specularIntensityFactor = 1.0;
vec3 specularColorFactor = vec3(1.0);
#ifdef USE_SPECULAR
specularIntensityFactor = specularIntensity;
specularColorFactor = specularColor;
#ifdef USE_SPECULAR_INTENSITYMAP
specularIntensityFactor *= texture(specularIntensityMap, vSpecularIntensityMapUv).a;
#endif
#ifdef USE_SPECULAR_COLORMAP
specularColorFactor *= texture(specularColorMap, vSpecularColorMapUv).rgb;
#endif
#endif
#ifdef IOR
material.ior = ior;
material.specularColor = specularIntensityFactor * min(specularColorFactor * pow(abs(ior - 1.0) / (ior + 1.0), 2.0), 1.0);
#else
material.specularColor = vec3(0.04);
#endif
material.specularF90 = mix(specularIntensityFactor, 1.0, material.metalness);
material.specularColorBlended = mix(material.specularColor, material.diffuseColor, material.metalness);
material.diffuseContribution = (1.0 - material.metalness) * material.diffuseColor;
#include <physical_layers>

//# physical_toward_eye
// The members that depend on the view. They come last, so that they follow a shader's own changes to the others.
{
    float tfFacing = tfCosine(geometryNormal, geometryViewDir);
    material.dfg = tfSplitSum(material.roughness, tfFacing);
    material.multiScatteringCompensation =
        mix(vec3(1.0), vec3(1.0 / (material.dfg.x + material.dfg.y)), material.specularColorBlended);
#ifdef USE_IRIDESCENCE
    #define TF_FILM(f0) tfThinFilm(1.0, material.iridescenceIOR, tfFacing, material.iridescenceThickness, f0)
    vec3 tfOverDielectric = TF_FILM(material.specularColor), tfOverMetal = TF_FILM(material.diffuseColor);
    material.iridescence = material.iridescenceThickness == 0.0 ? 0.0 : clamp(material.iridescence, 0.0, 1.0);
    material.iridescenceFresnel = mix(tfOverDielectric, tfOverMetal, material.metalness);
    material.iridescenceF0Dielectric = tfEquivalentF0(tfOverDielectric, 1.0, tfFacing);
    material.iridescenceF0Metallic = tfEquivalentF0(tfOverMetal, 1.0, tfFacing);
#endif
}
