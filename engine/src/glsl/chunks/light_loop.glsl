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

//# lights_physical_pars_fragment
#include <light_loop_pars>
#include <microfacets>
#define TF_PHYSICAL_MATERIAL
#define PhysicalMaterial TfLobes
void RE_Direct_Physical(IncidentLight light, TF_GEOMETRY, TfLobes m, inout ReflectedLight sum) {
    tfAddLight(m, light, sum);
}
void RE_IndirectDiffuse_Physical(vec3 arriving, TF_GEOMETRY, TfLobes m, inout ReflectedLight sum) {
    sum.indirectDiffuse += arriving * m.diffuse * (1.0 - m.dielectricShare) / TF_PI;
}
#define RE_Direct RE_Direct_Physical
#define RE_IndirectDiffuse RE_IndirectDiffuse_Physical

//# lights_physical_fragment
Surface tfSurface = surfaceAt(-vViewPosition, nonPerturbedNormal);
tfSurface.normal = normal;
tfSurface.color = diffuseColor.rgb;
tfSurface.roughness = roughnessFactor;
tfSurface.metalness = metalnessFactor;
PhysicalMaterial material = tfLobes(tfSurface);

//# lights_fragment_begin
vec3 geometryPosition = -vViewPosition;
vec3 geometryNormal = normal;
vec3 geometryClearcoatNormal = nonPerturbedNormal;
vec3 geometryViewDir = isOrthographic ? vec3(0.0, 0.0, 1.0) : -normalize(geometryPosition);
IncidentLight directLight;
for (int i = 0; i < NUM_LIGHTS; i++) {
    directLight = getLight(i, geometryPosition, nonPerturbedNormal);
    RE_Direct(directLight, TF_AT, material, reflectedLight);
}
vec3 irradiance = getAmbientIrradiance(normal);
#ifdef TF_PHYSICAL_MATERIAL
vec3 radiance = tfAmbientRadiance(tfReflection(geometryViewDir, normal, material.roughness), material.roughness);
#endif

//# lights_fragment_maps
#ifdef USE_LIGHTMAP
irradiance += lightMapIntensity * texture(lightMap, vLightMapUv).rgb;
#endif
#ifdef USE_ENVMAP
irradiance += TF_PI * getEnvironment(normal, 1.0);
#ifdef TF_PHYSICAL_MATERIAL
radiance += getEnvironment(tfReflection(geometryViewDir, normal, material.roughness), material.roughness);
#endif
#endif

//# lights_fragment_end
RE_IndirectDiffuse(irradiance, TF_AT, material, reflectedLight);
#ifdef TF_PHYSICAL_MATERIAL
reflectedLight.indirectSpecular += radiance * material.specularShare;
#endif

//# clearcoat_pars_fragment
// A pasted physical shader gets the standard model. The layers on top of it belong to the built-in material, which
// hooks can change, so their chunks are empty.
//# clearcoat_normal_fragment_begin
//# clearcoat_normal_fragment_maps
//# iridescence_pars_fragment
//# iridescence_fragment
//# transmission_pars_fragment
//# transmission_fragment
