//# surface
#ifndef TF_SURFACE
#define TF_SURFACE
// All that is known about one point of a surface. Colors are linear; vectors are in view space unless named otherwise.
struct Surface {
    vec3 color; float alpha; vec3 normal; vec3 emissive; float occlusion;
    float roughness; float metalness;
    vec3 specular; float specularStrength; float shininess;
    float clearcoat; float clearcoatRoughness; vec3 clearcoatNormal;
    vec3 sheen; float sheenRoughness;
    float iridescence; float iridescenceIOR; float iridescenceThickness;
    float anisotropy; vec3 anisotropyDirection; vec3 anisotropyAcross;
    float transmission; float thickness; float ior;
    float diffuseTransmission; vec3 diffuseTransmissionColor;
    vec3 bakedLight;
    vec2 uv; vec3 position; vec3 worldPosition; vec3 localPosition; vec3 modelPosition;
    vec3 geometryNormal; vec3 worldNormal; vec3 viewDirection;
};

// A white, matte dielectric.
Surface surfaceAt(vec3 point, vec3 facing) {
    vec3 world = (point - viewMatrix[3].xyz) * mat3(viewMatrix);
    return Surface(
        vec3(1.0), 1.0, facing, vec3(0.0), 1.0,
        1.0, 0.0,
        vec3(0.04), 1.0, 30.0,
        0.0, 0.0, facing,
        vec3(0.0), 1.0,
        0.0, 1.3, 0.0,
        0.0, vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0),
        0.0, 0.0, 1.5,
        0.0, vec3(1.0),
        vec3(0.0),
        vec2(0.0), point, world, world, world,
        facing, facing * mat3(viewMatrix), isOrthographic ? vec3(0.0, 0.0, 1.0) : -normalize(point));
}
#endif

//# microfacets
#ifndef TF_MICROFACETS
#define TF_MICROFACETS
#include <surface>
#include <base_terms>

// What stays the same for every light at one point of a metallic-roughness surface.
struct TfLobes {
    vec3 normal; vec3 toEye; float roughness;
    vec3 diffuse; vec3 dielectricF0; vec3 f0; float f90;
    vec2 splitSum;
    vec3 gain;            // makes up for light that bounces between facets more than once
    vec3 dielectricShare; // of light from all around, what the dielectric's gloss takes from its diffuse
    vec3 specularShare;   // and what the whole surface reflects glossily
};

TfLobes tfLobes(Surface s) {
    TfLobes lobes;
    lobes.normal = s.normal;
    lobes.toEye = s.viewDirection;
    lobes.roughness = tfFilteredRoughness(s.roughness, s.geometryNormal);
    lobes.diffuse = s.color * (1.0 - s.metalness);
    lobes.dielectricF0 = s.specular * s.specularStrength;
    lobes.f0 = mix(lobes.dielectricF0, s.color, s.metalness);
    lobes.f90 = mix(s.specularStrength, 1.0, s.metalness);
    lobes.splitSum = tfSplitSum(lobes.roughness, tfCosine(s.normal, s.viewDirection));
    lobes.gain = mix(vec3(1.0), vec3(1.0 / (lobes.splitSum.x + lobes.splitSum.y)), lobes.f0);
    lobes.dielectricShare = tfSpecularShare(lobes.dielectricF0, lobes.f90, lobes.splitSum);
    lobes.specularShare = mix(lobes.dielectricShare, tfSpecularShare(s.color, lobes.f90, lobes.splitSum), s.metalness);
    return lobes;
}

void tfAddLight(TfLobes lobes, IncidentLight light, inout ReflectedLight sum) {
    vec3 arriving = light.color * tfCosine(lobes.normal, light.direction);
    float grazing = tfGrazing(tfCosine(lobes.toEye, normalize(lobes.toEye + light.direction)));
    float facets = tfGgx(lobes.normal, lobes.toEye, light.direction, lobes.roughness);
    sum.directSpecular += arriving * mix(lobes.f0, vec3(lobes.f90), grazing) * facets * lobes.gain;
    sum.directDiffuse += arriving * (1.0 - mix(lobes.dielectricF0, vec3(lobes.f90), grazing)) * lobes.diffuse / TF_PI;
}

#if NUM_RECT_AREA_LIGHTS > 0
void tfAddRects(TfLobes lobes, vec3 point, inout ReflectedLight sum) {
    sum.directDiffuse += getRectIrradiance(point, lobes.normal) * lobes.diffuse / TF_PI;
    sum.directSpecular += tfRectsGloss(point, lobes.normal, lobes.toEye, lobes.roughness, lobes.f0, lobes.f90);
}
#endif

void tfOcclude(TfLobes lobes, float open, inout ReflectedLight sum) {
    if (open >= 1.0) return;
    float gloss = tfGlossOcclusion(open, tfCosine(lobes.normal, lobes.toEye), lobes.roughness);
    sum.indirectDiffuse *= tfInterreflected(open, lobes.diffuse);
    sum.indirectSpecular *= tfInterreflected(gloss, lobes.f0);
}

// The light that leaves a surface of the standard material toward the eye.
vec3 lighting(Surface s) {
    TfLobes lobes = tfLobes(s);
    ReflectedLight sum = ReflectedLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    ivec3 lights = tfLightsAt(s.position);
    for (int i = 0; i < lights.x; i++) {
        IncidentLight light;
        if (!tfLight(lights, i, s.position, s.geometryNormal, light)) continue;
        tfAddLight(lobes, light, sum);
    }
#if NUM_RECT_AREA_LIGHTS > 0
    tfAddRects(lobes, s.position, sum);
#endif
    sum.indirectDiffuse = (tfIrradiance(s.normal) + s.bakedLight) * lobes.diffuse * (1.0 - lobes.dielectricShare) / TF_PI;
    sum.indirectSpecular = tfRadiance(s.viewDirection, s.normal, lobes.roughness) * lobes.specularShare;
    tfOcclude(lobes, s.occlusion, sum);
    return sum.directDiffuse + sum.directSpecular + sum.indirectDiffuse + sum.indirectSpecular + s.emissive;
}
#endif

//# lighting
#ifndef TF_LIGHTING
#define TF_LIGHTING
#include <microfacets>
uniform mat4 viewFromPixel;

// This fragment's position in view space, which needs no help from the vertex shader.
vec3 getViewPosition() { return vec3(viewFromPixel * vec4(gl_FragCoord.xyz, 1.0)) / gl_FragCoord.w; }

vec3 lighting(vec3 albedo, vec3 facing, float rough, float metal) {
    facing = normalize(facing);
#if defined(DOUBLE_SIDED)
    if (!gl_FrontFacing) facing = -facing;
#endif
    Surface s = surfaceAt(getViewPosition(), facing);
    s.color = albedo;
    s.roughness = rough;
    s.metalness = metal;
    return lighting(s);
}

vec3 lighting(vec3 albedo, vec3 facing) { return lighting(albedo, facing, 1.0, 0.0); }

// With no normal given, each triangle is flat.
vec3 lighting(vec3 albedo) {
    vec3 point = getViewPosition();
    Surface s = surfaceAt(point, normalize(cross(dFdx(point), dFdy(point))));
    s.color = albedo;
    return lighting(s);
}
#endif

//# bsdfs
#ifndef TF_BSDFS
#define TF_BSDFS
#include <light_structs>
// Normalized Blinn-Phong, with Fresnel.
vec3 BRDF_BlinnPhong(vec3 toLight, vec3 toEye, vec3 facing, vec3 f0, float exponent) {
    vec3 between = normalize(toLight + toEye);
    vec3 fresnel = mix(f0, vec3(1.0), tfGrazing(clamp(dot(toEye, between), 0.0, 1.0)));
    return fresnel * (exponent + 2.0) / (8.0 * TF_PI) * pow(clamp(dot(facing, between), 0.0, 1.0), exponent);
}
#endif
#if !defined(TF_LEAN) && !defined(TF_BLINN_TERMS)
#define TF_BLINN_TERMS
float D_BlinnPhong(float exponent, float peak) { return pow(peak, exponent) * (exponent + 2.0) / (2.0 * TF_PI); }
float G_BlinnPhong_Implicit() { return 1.0 / 4.0; }
#endif
