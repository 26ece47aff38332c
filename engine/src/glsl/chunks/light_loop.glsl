// three.js's light loop, for shaders pasted from its materials: a model defines RE_Direct and RE_IndirectDiffuse, and
// the three lights_fragment chunks call them.

//# light_loop_pars
#include <scene_lights>
#include <environment>
#define TF_GEOMETRY vec3 point, vec3 facing, vec3 toEye, vec3 coatFacing
#define TF_AT geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal

//# lights_lambert_pars_fragment
#include <light_loop_pars>
varying vec3 vViewPosition;
struct LambertMaterial { vec3 diffuseColor; float specularStrength; };
void RE_Direct_Lambert(IncidentLight light, TF_GEOMETRY, LambertMaterial m, inout ReflectedLight sum) {
    sum.directDiffuse += light.color * max(dot(facing, light.direction), 0.0) * m.diffuseColor / TF_PI;
}
void RE_IndirectDiffuse_Lambert(vec3 arriving, TF_GEOMETRY, LambertMaterial m, inout ReflectedLight sum) {
    sum.indirectDiffuse += arriving * m.diffuseColor / TF_PI;
}
#define RE_Direct RE_Direct_Lambert
#define RE_IndirectDiffuse RE_IndirectDiffuse_Lambert

//# lights_lambert_fragment
LambertMaterial material = LambertMaterial(diffuseColor.rgb, specularStrength);

//# lights_phong_pars_fragment
#include <light_loop_pars>
varying vec3 vViewPosition;
#include <bsdfs>
struct BlinnPhongMaterial { vec3 diffuseColor; vec3 specularColor; float specularShininess; float specularStrength; };
void RE_Direct_BlinnPhong(IncidentLight light, TF_GEOMETRY, BlinnPhongMaterial m, inout ReflectedLight sum) {
    light.color *= max(dot(facing, light.direction), 0.0);
    sum.directDiffuse += light.color * m.diffuseColor / TF_PI;
    sum.directSpecular += light.color * m.specularStrength
        * BRDF_BlinnPhong(light.direction, toEye, facing, m.specularColor, m.specularShininess);
}
void RE_IndirectDiffuse_BlinnPhong(vec3 arriving, TF_GEOMETRY, BlinnPhongMaterial m, inout ReflectedLight sum) {
    sum.indirectDiffuse += arriving * m.diffuseColor / TF_PI;
}
#define RE_Direct RE_Direct_BlinnPhong
#define RE_IndirectDiffuse RE_IndirectDiffuse_BlinnPhong

//# lights_phong_fragment
BlinnPhongMaterial material = BlinnPhongMaterial(diffuseColor.rgb, specular, shininess, specularStrength);

//# lights_toon_pars_fragment
#include <light_loop_pars>
varying vec3 vViewPosition;
struct ToonMaterial { vec3 diffuseColor; };
void RE_Direct_Toon(IncidentLight light, TF_GEOMETRY, ToonMaterial m, inout ReflectedLight sum) {
    sum.directDiffuse += light.color * getGradientIrradiance(facing, light.direction) * m.diffuseColor / TF_PI;
}
void RE_IndirectDiffuse_Toon(vec3 arriving, TF_GEOMETRY, ToonMaterial m, inout ReflectedLight sum) {
    sum.indirectDiffuse += arriving * m.diffuseColor / TF_PI;
}
#define RE_Direct RE_Direct_Toon
#define RE_IndirectDiffuse RE_IndirectDiffuse_Toon

//# lights_toon_fragment
ToonMaterial material = ToonMaterial(diffuseColor.rgb);

//# lights_fragment_begin
vec3 geometryPosition = -vViewPosition;
vec3 geometryNormal = normal;
vec3 geometryViewDir = isOrthographic ? vec3(0.0, 0.0, 1.0) : -normalize(geometryPosition);
#ifdef USE_CLEARCOAT
vec3 geometryClearcoatNormal = clearcoatNormal;
#else
vec3 geometryClearcoatNormal = nonPerturbedNormal;
#endif
#ifdef RE_IndirectSpecular
#include <physical_toward_eye>
#endif

IncidentLight directLight = IncidentLight(vec3(0.0), vec3(0.0), false);
#if defined(TF_LAMPS) && defined(TOON) && !defined(USE_GRADIENTMAP)
// The edge between two tones is as wide as a pixel, which only holds if neighbours are at the same light.
for (int i = 0; i < NUM_LIGHTS + tfLampCounts.x; i++) {
    if (!tfLight(ivec3(NUM_LIGHTS + tfLampCounts.x), i, geometryPosition, nonPerturbedNormal, directLight)) {
        directLight = IncidentLight(vec3(0.0), normalize(tfToLamp), false);
    }
    RE_Direct(directLight, TF_AT, material, reflectedLight);
}
#else
ivec3 tfLights = tfLightsAt(geometryPosition);
for (int i = 0; i < tfLights.x; i++) {
    if (!tfLight(tfLights, i, geometryPosition, nonPerturbedNormal, directLight)) continue;
    RE_Direct(directLight, TF_AT, material, reflectedLight);
}
#endif
#if NUM_SUN_LIGHTS > 0
#pragma unroll_loop_start
for (int i = 0; i < NUM_SUN_LIGHTS; i++) {
    getSunLightInfo(sunLights[i], directLight);
#if UNROLLED_LOOP_INDEX < NUM_SUN_LIGHT_SHADOWS && defined(USE_SHADOWMAP)
    if (receiveShadow) directLight.color *= getSunShadow(sunShadowMap[i], sunLightShadows[i], i);
#endif
    RE_Direct(directLight, TF_AT, material, reflectedLight);
}
#pragma unroll_loop_end
#endif
#if NUM_RECT_AREA_LIGHTS > 0 && defined(RE_Direct_RectArea)
for (int i = 0; i < NUM_RECT_AREA_LIGHTS; i++) RE_Direct_RectArea(rectAreaLights[i], TF_AT, material, reflectedLight);
#elif NUM_RECT_AREA_LIGHTS > 0 && defined(TF_PATCHED)
reflectedLight.directDiffuse += getRectIrradiance(geometryPosition, geometryNormal) * material.diffuseColor / TF_PI;
#ifdef PHONG
reflectedLight.directSpecular += material.specularStrength
    * tfRectsHighlight(geometryPosition, geometryNormal, geometryViewDir, material.specularColor, material.specularShininess);
#endif
#endif

vec3 irradiance = getAmbientIrradiance(normal);
#ifdef RE_IndirectSpecular
vec3 radianceNormal = geometryNormal;
#ifdef USE_ANISOTROPY
radianceNormal = tfBrushedNormal(geometryViewDir, normal, material.roughness, material.anisotropyB, material.anisotropy);
#endif
#define TF_AMBIENT(toEye, facing, rough) tfAmbientRadiance(tfReflection(toEye, facing, rough), rough)
vec3 radiance = TF_AMBIENT(geometryViewDir, radianceNormal, material.roughness);
#ifdef USE_RETROREFLECTION
radiance = mix(radiance, TF_AMBIENT(reflect(-geometryViewDir, radianceNormal), radianceNormal, material.roughness),
    clamp(material.retroreflectivity, 0.0, 1.0));
#endif
vec3 clearcoatRadiance = vec3(0.0);
#ifdef USE_CLEARCOAT
clearcoatRadiance = TF_AMBIENT(geometryViewDir, geometryClearcoatNormal, material.clearcoatRoughness);
#endif
#endif

//# lights_fragment_maps
#ifdef USE_LIGHTMAP
vec4 lightMapTexel = texture(lightMap, vLightMapUv);
vec3 lightMapIrradiance = lightMapIntensity * lightMapTexel.rgb;
irradiance += lightMapIrradiance;
#endif
// As in three.js, the scene's environment lights a built-in material and no ShaderMaterial.
#if defined(USE_ENVMAP) || (defined(TF_PATCHED) && !defined(TOON))
irradiance += TF_PI * getEnvironment(geometryNormal, 1.0);
#ifdef RE_IndirectSpecular
#define TF_MIRRORED(toEye, facing, rough) getEnvironment(tfReflection(toEye, facing, rough), rough)
vec3 iblRadiance = TF_MIRRORED(geometryViewDir, radianceNormal, material.roughness);
#ifdef USE_RETROREFLECTION
vec3 retroIBLRadiance = TF_MIRRORED(reflect(-geometryViewDir, radianceNormal), radianceNormal, material.roughness);
iblRadiance = mix(iblRadiance, retroIBLRadiance, clamp(material.retroreflectivity, 0.0, 1.0));
#endif
radiance += iblRadiance;
#ifdef USE_CLEARCOAT
clearcoatRadiance += TF_MIRRORED(geometryViewDir, geometryClearcoatNormal, material.clearcoatRoughness);
#endif
#endif
#endif

//# lights_fragment_end
RE_IndirectDiffuse(irradiance, TF_AT, material, reflectedLight);
#ifdef RE_IndirectSpecular
RE_IndirectSpecular(radiance, clearcoatRadiance, TF_AT, material, reflectedLight);
#endif
