// The layers of three.js's physical model. Each is empty until its define is set.

//# physical_layers
material.dispersion = 0.0;
#ifdef USE_DISPERSION
material.dispersion = dispersion;
#endif
#ifdef USE_RETROREFLECTION
material.retroreflectivity = retroreflectivity;
#endif
#ifdef USE_DIFFUSE_ROUGHNESS
float diffuseRoughnessFactor = diffuseRoughness;
#ifdef USE_DIFFUSE_ROUGHNESSMAP
diffuseRoughnessFactor *= texture(diffuseRoughnessMap, vDiffuseRoughnessMapUv).r;
#endif
material.diffuseRoughness = clamp(diffuseRoughnessFactor, 0.0, 1.0);
#endif

#ifdef USE_CLEARCOAT
{
    vec2 tfCoat = vec2(clearcoat, clearcoatRoughness);
#ifdef USE_CLEARCOATMAP
    tfCoat.x *= texture(clearcoatMap, vClearcoatMapUv).r;
#endif
#ifdef USE_CLEARCOAT_ROUGHNESSMAP
    tfCoat.y *= texture(clearcoatRoughnessMap, vClearcoatRoughnessMapUv).g;
#endif
    material.clearcoat = clamp(tfCoat.x, 0.0, 1.0);
    material.clearcoatRoughness = tfFilteredRoughness(tfCoat.y, nonPerturbedNormal);
    material.clearcoatF0 = vec3(0.04);
    material.clearcoatF90 = 1.0;
}
#endif

#ifdef USE_SHEEN
{
    vec4 tfSheen = vec4(sheenColor, min(sheenRoughness, 1.0));
#ifdef USE_SHEEN_COLORMAP
    tfSheen.rgb *= texture(sheenColorMap, vSheenColorMapUv).rgb;
#endif
#ifdef USE_SHEEN_ROUGHNESSMAP
    tfSheen.a *= texture(sheenRoughnessMap, vSheenRoughnessMapUv).a;
#endif
    material.sheenColor = tfSheen.rgb;
    material.sheenRoughness = tfSheen.a;
}
#endif

#ifdef USE_IRIDESCENCE
{
    vec2 tfFilm = vec2(iridescence, 1.0);
#ifdef USE_IRIDESCENCEMAP
    tfFilm.x *= texture(iridescenceMap, vIridescenceMapUv).r;
#endif
#ifdef USE_IRIDESCENCE_THICKNESSMAP
    tfFilm.y = texture(iridescenceThicknessMap, vIridescenceThicknessMapUv).g;
#endif
    material.iridescence = tfFilm.x;
    material.iridescenceIOR = iridescenceIOR;
    material.iridescenceThickness = mix(iridescenceThicknessMinimum, iridescenceThicknessMaximum, tfFilm.y);
}
#endif

#ifdef USE_ANISOTROPY
vec2 anisotropyV = anisotropyVector;
#ifdef USE_ANISOTROPYMAP
vec3 anisotropyPolar = texture(anisotropyMap, vAnisotropyMapUv).rgb;
anisotropyV = anisotropyPolar.b * mat2(anisotropyV, -anisotropyV.y, anisotropyV.x) * normalize(anisotropyPolar.rg - 0.5);
#endif
material.anisotropy = min(length(anisotropyV), 1.0);
anisotropyV = material.anisotropy > 0.0 ? normalize(anisotropyV) : vec2(1.0, 0.0);
material.anisotropyT = tbn * vec3(anisotropyV, 0.0);
material.anisotropyB = tbn * vec3(-anisotropyV.y, anisotropyV.x, 0.0);
material.alphaT = tfWidthAlongGrain(material.roughness, material.anisotropy);
#endif

//# clearcoat_pars_fragment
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

//# clearcoat_normal_fragment_begin
#ifdef USE_CLEARCOAT
vec3 clearcoatNormal = nonPerturbedNormal;
#endif

//# clearcoat_normal_fragment_maps
#if defined(USE_CLEARCOAT) && defined(USE_CLEARCOAT_NORMALMAP)
vec3 clearcoatMapN = (2.0 * texture(clearcoatNormalMap, vClearcoatNormalMapUv).xyz - 1.0)
    * vec3(TF_RELIEF * clearcoatNormalScale, 1.0);
clearcoatNormal = normalize(tbn2 * clearcoatMapN);
#endif

//# iridescence_pars_fragment
#ifdef USE_IRIDESCENCEMAP
uniform sampler2D iridescenceMap;
#endif
#ifdef USE_IRIDESCENCE_THICKNESSMAP
uniform sampler2D iridescenceThicknessMap;
#endif

//# iridescence_fragment
// In spite of its name, this goes above `main`.
#ifdef USE_IRIDESCENCE
#include <layer_terms>
const mat3 XYZ_TO_REC709 = tfSrgbFromXyz;
vec3 Fresnel0ToIor(vec3 f0) { return 2.0 / (1.0 - sqrt(f0)) - 1.0; }
vec3 IorToFresnel0(vec3 into, float from) { return pow(abs(into - from) / (into + from), vec3(2.0)); }
float IorToFresnel0(float into, float from) { return IorToFresnel0(vec3(into), from).x; }
vec3 evalSensitivity(float path, vec3 shift) { return tfRippleColor(path, shift); }
vec3 evalIridescence(float outside, float index, float cosine, float nanometers, vec3 f0) {
    return tfThinFilm(outside, index, cosine, nanometers, f0);
}
#endif

//# transmission_pars_fragment
#ifdef USE_TRANSMISSION
#include <base_terms>
#include <layer_terms>
uniform float transmission, thickness, attenuationDistance;
uniform vec3 attenuationColor;
#ifdef USE_TRANSMISSIONMAP
uniform sampler2D transmissionMap;
#endif
#ifdef USE_THICKNESSMAP
uniform sampler2D thicknessMap;
#endif
uniform sampler2D transmissionSamplerMap;
#define transmissionSamplerSize vec2(textureSize(transmissionSamplerMap, 0))
uniform mat4 modelMatrix;
uniform mat4 projectionMatrix;
varying vec3 vWorldPosition;

// The four weights of a cubic B-spline, which mirror each other; then the weight and the offset of each pair.
float w3(float t) { return t * t * t / 6.0; }
float w1(float t) { return 2.0 / 3.0 - t * t * (1.0 - 0.5 * t); }
float w0(float t) { return w3(1.0 - t); }
float w2(float t) { return w1(1.0 - t); }
float g1(float t) { return w2(t) + w3(t); }
float g0(float t) { return 1.0 - g1(t); }
float h0(float t) { return -w0(t) / g0(t); }
float h1(float t) { return 1.0 + w3(t) / g1(t); }
// `sizes` is the size of a texel, and then the number of texels.
vec4 bicubic(sampler2D picture, vec2 at, vec4 sizes, float level) { return tfSmoothLevel(picture, at, sizes.zw, level); }
vec4 textureBicubic(sampler2D picture, vec2 at, float level) { return tfSmoothly(picture, at, level); }

float applyIorToRoughness(float rough, float index) { return tfBlur(rough, index); }
vec3 volumeAttenuation(float way, vec3 tint, float reach) { return tfSurviving(way, tint, reach); }
vec4 getTransmissionSample(vec2 at, float rough, float index) { return tfBehind(transmissionSamplerMap, at, rough, index); }

// The way through the volume, in the world. A thickness is in the object's own units.
vec3 getVolumeTransmissionRay(vec3 facing, vec3 toEye, float depth, float index, mat4 model) {
    vec3 scales = sqrt(vec3(1.0) * matrixCompMult(mat3(model), mat3(model)));
    return depth * scales * refract(-toEye, normalize(facing), 1.0 / index);
}

vec4 getIBLVolumeRefraction(vec3 facing, vec3 toEye, float rough, vec3 albedo, vec3 f0, float f90, vec3 point,
                            mat4 model, mat4 view, mat4 projection, float dispersed, float index, float depth,
                            vec3 tint, float reach) {
    #define TF_CROSSING(n) getVolumeTransmissionRay(facing, toEye, depth, n, model)
    #define TF_EXIT(n) (projection * (view * vec4(point + TF_CROSSING(n), 1.0)))
    #define TF_THROUGH(n) getTransmissionSample(0.5 + 0.5 * TF_EXIT(n).xy / TF_EXIT(n).w, rough, n)
    vec4 seen = TF_THROUGH(index);
#ifdef USE_DISPERSION
    vec2 outer = index + vec2(-1.0, 1.0) * tfIndexSpread(dispersed, index);
    seen.rb = vec2(TF_THROUGH(outer.x).r, TF_THROUGH(outer.y).b);
#endif
    vec3 survives = albedo * tfSurviving(length(TF_CROSSING(index)), tint, reach);
    vec3 reflected = mat2x3(f0, vec3(f90)) * tfSplitSum(rough, tfCosine(facing, toEye));
    return vec4(seen.rgb * survives * (1.0 - reflected), mix(1.0, seen.a, dot(survives, vec3(1.0 / 3.0))));
}
#endif

//# transmission_fragment
#ifdef USE_TRANSMISSION
material.transmission = transmission;
#ifdef USE_TRANSMISSIONMAP
material.transmission *= texture(transmissionMap, vTransmissionMapUv).r;
#endif
material.thickness = thickness;
#ifdef USE_THICKNESSMAP
material.thickness *= texture(thicknessMap, vThicknessMapUv).g;
#endif
material.attenuationColor = attenuationColor;
material.attenuationDistance = attenuationDistance;
vec3 pos = vWorldPosition, n = normal * mat3(viewMatrix), v = normalize(cameraPosition - pos);
vec4 transmitted = getIBLVolumeRefraction(n, v, material.roughness, material.diffuseContribution,
    material.specularColorBlended, material.specularF90, pos, modelMatrix, viewMatrix, projectionMatrix,
    material.dispersion, material.ior, material.thickness, attenuationColor, attenuationDistance);
totalDiffuse += material.transmission * (transmitted.rgb - totalDiffuse);
material.transmissionAlpha = mix(1.0, transmitted.a, material.transmission);
#endif

//# rough_diffuse
// Fujii's form of Oren and Nayar's rough diffuse, with the light that it loses put back: Portsmouth, Kutz and Hill,
// "EON: A practical energy-preserving rough diffuse BRDF" (2024).
#ifdef USE_DIFFUSE_ROUGHNESS
const float EON_EPSILON = 1e-7;

// The share of white light from this angle that leaves after one bounce. `level` is the paper's A.
float FON_DirectionalAlbedo(float cosine, float rough, float level) {
    float x = 1.0 - cosine;
    float slant = dot(x * vec4(1.0, x, x * x, x * x * x), vec4(0.0571085289, 0.491881867, -0.332181442, 0.0714429953));
    return level + level * rough * slant;
}

// What one roughness and one albedo come to: A, the share that one bounce loses on average, and that light's color.
struct TfPits { float level; float lost; vec3 again; };
TfPits tfPits(vec3 albedo, float rough) {
    float level = 1.0 / (1.0 + 0.2877934 * rough);
    float lost = max(level * rough * (0.2877934 - 0.0724882), EON_EPSILON);
    return TfPits(level, lost, albedo * albedo * (1.0 - lost) / (1.0 - albedo * lost));
}
float tfPitLoss(TfPits pits, float cosine, float rough) { return 1.0 - FON_DirectionalAlbedo(cosine, rough, pits.level); }

vec3 EON_DirectionalAlbedo(vec3 albedo, float rough, float cosine) {
    albedo = clamp(albedo, 0.0, 1.0);
    TfPits pits = tfPits(albedo, rough);
    return mix(albedo, pits.again, tfPitLoss(pits, cosine, rough));
}

vec3 BRDF_EON(vec3 toLight, vec3 toEye, vec3 facing, vec3 albedo, float rough) {
    albedo = clamp(albedo, 0.0, 1.0);
    TfPits pits = tfPits(albedo, rough);
    float lamp = tfCosine(facing, toLight), eye = tfCosine(facing, toEye);
    float backward = dot(toLight, toEye) - lamp * eye;
    if (backward > 0.0) backward /= max(max(lamp, eye), EON_EPSILON);
    float regained = max(tfPitLoss(pits, lamp, rough), 0.0) * max(tfPitLoss(pits, eye, rough), 0.0) / pits.lost;
    return (albedo * pits.level * (1.0 + rough * backward) + pits.again * regained) / TF_PI;
}
#endif

//# area_lights
#include <polygons>
vec2 LTC_Uv(vec3 facing, vec3 toEye, float rough) { return tfLobeAt(facing, toEye, rough); }
vec3 LTC_EdgeVectorFormFactor(vec3 from, vec3 to) { return tfArc(from, to); }
float LTC_ClippedSphereFormFactor(vec3 sum) { return tfAboveHorizon(sum); }
vec3 LTC_Evaluate(vec3 facing, vec3 toEye, vec3 point, mat3 toCosine, vec3 corners[4]) {
    return vec3(tfPolygon(facing, toEye, point, toCosine, corners));
}

#if NUM_RECT_AREA_LIGHTS > 0
void RE_Direct_RectArea_Physical(RectAreaLight lamp, TF_GEOMETRY, PhysicalMaterial m, inout ReflectedLight sum) {
    sum.directDiffuse += m.diffuseContribution * tfRectMatte(lamp, point, facing);
    sum.directSpecular += tfRectGloss(lamp, point, facing, toEye, m.roughness, m.specularColorBlended, m.specularF90);
#ifdef USE_CLEARCOAT
    clearcoatSpecularDirect += tfRectGloss(lamp, point, coatFacing, toEye, m.clearcoatRoughness, m.clearcoatF0, m.clearcoatF90);
#endif
}
#endif
