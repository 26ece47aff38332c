//# lights_pars_begin
#ifndef TF_LIGHTS
#define TF_LIGHTS
#include <light_structs>
// Positions and directions are in view space. Directions point toward the light.
uniform bool receiveShadow;
uniform vec3 ambientLightColor;

vec3 getAmbientLightIrradiance(vec3 ambient) { return ambient; }

// A power law, brought smoothly to zero at the light's reach, if it has one (Lagarde and de Rousiers, 2014).
float getDistanceAttenuation(float away, float reach, float decay) {
    float part = reach > 0.0 ? min(away / reach, 1.0) : 0.0;
    float window = 1.0 - part * part * part * part;
    return window * window / max(pow(away, decay), 0.01);
}

float getSpotAttenuation(float outerCosine, float innerCosine, float cosine) {
    return smoothstep(outerCosine, max(innerCosine, outerCosine + 1e-6), cosine);
}

#include <bulb>

#if NUM_DIR_LIGHTS > 0
struct DirectionalLight { vec3 direction; vec3 color; };
uniform DirectionalLight directionalLights[NUM_DIR_LIGHTS];
void getDirectionalLightInfo(DirectionalLight sun, out IncidentLight arriving) {
    arriving = IncidentLight(sun.color, sun.direction, true);
}
#endif

#if NUM_POINT_LIGHTS > 0
struct PointLight { vec3 position; vec3 color; float distance; float decay; };
uniform PointLight pointLights[NUM_POINT_LIGHTS];
void getPointLightInfo(PointLight bulb, vec3 point, out IncidentLight arriving) {
    arriving = tfBulb(bulb.position - point, bulb.color, bulb.distance, bulb.decay);
}
#endif

#if NUM_SPOT_LIGHTS > 0
struct SpotLight {
    vec3 position; vec3 direction; vec3 color; float distance; float decay; float coneCos; float penumbraCos;
};
uniform SpotLight spotLights[NUM_SPOT_LIGHTS];
void getSpotLightInfo(SpotLight spot, vec3 point, out IncidentLight arriving) {
    vec3 offset = spot.position - point;
    float beam = getSpotAttenuation(spot.coneCos, spot.penumbraCos, dot(normalize(offset), spot.direction));
    arriving = tfBulb(offset, beam * spot.color, spot.distance, spot.decay);
}
#endif

#if NUM_HEMI_LIGHTS > 0
struct HemisphereLight { vec3 direction; vec3 skyColor; vec3 groundColor; };
uniform HemisphereLight hemisphereLights[NUM_HEMI_LIGHTS];
vec3 getHemisphereLightIrradiance(HemisphereLight dome, vec3 facing) {
    return mix(dome.groundColor, dome.skyColor, 0.5 + 0.5 * dot(facing, dome.direction));
}
#endif

#if NUM_RECT_AREA_LIGHTS > 0
struct RectAreaLight { vec3 color; vec3 position; vec3 halfWidth; vec3 halfHeight; };
uniform RectAreaLight rectAreaLights[NUM_RECT_AREA_LIGHTS];
uniform sampler2D ltc_1, ltc_2;
#endif

#include <ambient_radiance>
#endif

// These names are only for a shader that asks for this chunk itself.
#if !defined(TF_ONLY_ARRAYS) && !defined(TF_MORE_LIGHTS)
#define TF_MORE_LIGHTS
#if NUM_HEMI_LIGHTS > 0
vec3 getHemisphereLightRadiance(HemisphereLight dome, vec3 toward, float rough) {
    return tfHorizon(dome, toward, rough) / TF_PI;
}
#endif
vec3 getIndirectLightRadiance(vec3 toward, vec3 facing, float rough) {
    return tfAmbientRadiance(normalize(mix(toward, facing, rough * rough * rough * rough)), rough);
}
#if NUM_SUN_LIGHTS > 0
struct SunLight { vec3 direction; vec3 color; };
uniform SunLight sunLights[NUM_SUN_LIGHTS];
void getSunLightInfo(SunLight sun, out IncidentLight arriving) { arriving = IncidentLight(sun.color, sun.direction, true); }
#endif
#include <lightprobes_pars_fragment>
#endif

//# bulb
// This and the next stand apart, since a patch may replace the chunk above.
#ifndef TF_BULB
#define TF_BULB
IncidentLight tfBulb(vec3 offset, vec3 power, float reach, float decay) {
    vec3 arriving = power * getDistanceAttenuation(length(offset), reach, decay);
    return IncidentLight(arriving, normalize(offset), arriving != vec3(0.0));
}
#endif

//# ambient_radiance
#ifndef TF_AMBIENT_RADIANCE
#define TF_AMBIENT_RADIANCE
#ifdef USE_LIGHT_PROBES
uniform vec3 lightProbe[9];
// For a normal in the world. The weights are Ramamoorthi and Hanrahan's (2001).
vec3 shGetIrradianceAt(vec3 n, vec3 sh[9]) {
    return 0.886227 * sh[0] + 1.023328 * mat3(sh[3], sh[1], sh[2]) * n + 0.858086 * mat3(sh[4], sh[5], sh[7]) * (n * n.yzx)
        + (0.743125 * n.z * n.z - 0.247708) * sh[6] + 0.429043 * (n.x * n.x - n.y * n.y) * sh[8];
}
vec3 getLightProbeIrradiance(vec3 sh[9], vec3 facing) {
    return max(shGetIrradianceAt(normalize(facing * mat3(viewMatrix)), sh), 0.0);
}
#endif

#if NUM_HEMI_LIGHTS > 0
// A hemisphere light as a glossy surface reflects it: a horizon, blurred by the roughness and by the pixel's width.
vec3 tfHorizon(HemisphereLight dome, vec3 toward, float rough) {
    float spread = 2.0 - 2.0 / (1.0 + rough * rough);
    float height = dot(toward, dome.direction);
    vec2 ends = vec2(height);
#ifdef TF_FRAGMENT
    ends += vec2(0.5, -0.5) * length(vec2(dFdx(height), dFdy(height)));
#endif
    vec2 reach = sqrt(ends * ends + spread * spread * max(1.0 - height * height, 0.0));
    return mix(dome.groundColor, dome.skyColor, clamp(0.5 + height / max(reach.x + reach.y, 2e-4), 0.0, 1.0));
}
#endif

// What ambient and hemisphere lights and probes send from a direction.
vec3 tfAmbientRadiance(vec3 toward, float rough) {
    vec3 sum = ambientLightColor;
#if NUM_HEMI_LIGHTS > 0
    for (int i = 0; i < NUM_HEMI_LIGHTS; i++) sum += tfHorizon(hemisphereLights[i], toward, rough);
#endif
#ifdef USE_LIGHT_PROBES
    sum += getLightProbeIrradiance(lightProbe, toward);
#endif
    return sum / TF_PI;
}
#endif

//# scene_lights
#ifndef TF_SCENE_LIGHTS
#define TF_SCENE_LIGHTS
#define TF_ONLY_ARRAYS
#include <lights_pars_begin>
#undef TF_ONLY_ARRAYS
#include <light_structs>
#include <bulb>
#include <ambient_radiance>
#include <shadow_filter>
#include <spot_maps>
#include <rect_lights>
#define NUM_LIGHTS (NUM_DIR_LIGHTS + NUM_SPOT_LIGHTS + NUM_POINT_LIGHTS)

#if NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowFromView[NUM_DIR_LIGHT_SHADOWS];
#endif
#ifdef TF_SPOT_MAPS
uniform mat4 spotShadowFromView[NUM_SPOT_LIGHT_COORDS];
#elif NUM_SPOT_LIGHT_SHADOWS > 0
uniform mat4 spotShadowFromView[NUM_SPOT_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
uniform mat4 pointShadowFromView[NUM_POINT_LIGHT_SHADOWS];
#endif

IncidentLight tfUnshadowed(int index, vec3 point) {
    IncidentLight arriving = IncidentLight(vec3(0.0), vec3(0.0), false);
    int spot = index - NUM_DIR_LIGHTS;
    int bulb = spot - NUM_SPOT_LIGHTS;
    // The indices are clamped because drivers check them after unrolling, even in a branch not taken.
#if NUM_DIR_LIGHTS > 0
    if (spot < 0) getDirectionalLightInfo(directionalLights[min(index, NUM_DIR_LIGHTS - 1)], arriving);
#endif
#if NUM_SPOT_LIGHTS > 0
    if (spot >= 0 && bulb < 0) getSpotLightInfo(spotLights[clamp(spot, 0, NUM_SPOT_LIGHTS - 1)], point, arriving);
#endif
#if NUM_POINT_LIGHTS > 0
    if (bulb >= 0) getPointLightInfo(pointLights[max(bulb, 0)], point, arriving);
#endif
    return arriving;
}

// How much of light number `index` gets to a point. Samplers take constant indices only, hence the unrolling.
float getLightShadow(int index, vec3 point, vec3 facing) {
    float lit = 1.0;
    float cosine = dot(facing, tfUnshadowed(index, point).direction);
#ifdef USE_DIFFUSE_TRANSMISSION
    // Light comes through from behind, so the shadow that counts is the one on that side.
    if (cosine < 0.0) facing = -facing;
    cosine = abs(cosine);
#endif
    // Across the filter, a slanting surface comes nearer to the light than what lies just under it.
    vec3 lift = facing * (cosine > 0.0 ? sqrt(max(1.0 - cosine * cosine, 0.0)) : 1.0);
    #define TF_AT_SHADOW(matrix, s) s, matrix * vec4(point + facing * s.shadowNormalBias, 1.0), matrix * vec4(lift, 0.0)
#if NUM_DIR_LIGHT_SHADOWS > 0
    #pragma unroll_loop_start
    for (int i = 0; i < NUM_DIR_LIGHT_SHADOWS; i++) {
        if (index == UNROLLED_LOOP_INDEX) lit = tfSunShadow(UNROLLED_LOOP_INDEX, directionalShadowMap[i],
            TF_AT_SHADOW(directionalShadowFromView[i], directionalLightShadows[i]));
    }
    #pragma unroll_loop_end
#endif
#if NUM_SPOT_LIGHT_SHADOWS > 0
    #pragma unroll_loop_start
    for (int i = 0; i < NUM_SPOT_LIGHT_SHADOWS; i++) {
        if (index == NUM_DIR_LIGHTS + UNROLLED_LOOP_INDEX) lit = tfShadow(spotShadowMap[i],
            TF_AT_SHADOW(spotShadowFromView[i], spotLightShadows[i]));
    }
    #pragma unroll_loop_end
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
    #pragma unroll_loop_start
    for (int i = 0; i < NUM_POINT_LIGHT_SHADOWS; i++) {
        if (index == NUM_DIR_LIGHTS + NUM_SPOT_LIGHTS + UNROLLED_LOOP_INDEX) lit = tfShadow(pointShadowMap[i],
            TF_AT_SHADOW(pointShadowFromView[i], pointLightShadows[i]));
    }
    #pragma unroll_loop_end
#endif
#ifdef USE_SHADOWMAP
    if (!receiveShadow) lit = 1.0;
#endif
    return lit;
}

// Light number `index` of NUM_LIGHTS as it arrives at a point, shadow and map included.
IncidentLight getLight(int index, vec3 point, vec3 facing) {
    IncidentLight arriving = tfUnshadowed(index, point);
    arriving.color *= getLightShadow(index, point, facing);
#ifdef TF_SPOT_MAPS
    // Those with shadows come first, and among those and among the rest, those with maps.
    #define TF_SPOT_OF(n) (n < NUM_SPOT_LIGHT_SHADOWS_WITH_MAPS ? n : n + NUM_SPOT_LIGHT_COORDS - NUM_SPOT_LIGHT_MAPS)
    #pragma unroll_loop_start
    for (int i = 0; i < NUM_SPOT_LIGHT_MAPS; i++) {
        if (index == NUM_DIR_LIGHTS + TF_SPOT_OF(UNROLLED_LOOP_INDEX)) arriving.color *=
            tfProjected(spotLightMap[i], spotShadowFromView[TF_SPOT_OF(UNROLLED_LOOP_INDEX)] * vec4(point, 1.0));
    }
    #pragma unroll_loop_end
#endif
    return arriving;
}

#ifdef TF_LAMPS
// Point and spot lights without shadows: three texels for each, then words that say where the list of each cell of the
// view starts, and then the lists.
uniform highp usampler2D tfLamps;
// How many there are, and how many of the first are in no list and shine on every cell.
uniform ivec2 tfLampCounts;
uniform mat4 tfCellFromView;
uniform vec2 tfCellDepths;
// From the point to the last lamp that `tfLight` gave.
vec3 tfToLamp;
uvec4 tfLampTexel(int index) { return texelFetch(tfLamps, ivec2(index & 2047, index >> 11), 0); }
int tfLampWord(int index) {
    uvec4 four = tfLampTexel(3 * tfLampCounts.x + (index >> 2));
    uvec2 two = (index & 2) == 0 ? four.xy : four.zw;
    return int((index & 1) == 0 ? two.x : two.y);
}
#endif

// The lights that may reach a point: how many in all, how many of them are not in a list, and where the list starts.
ivec3 tfLightsAt(vec3 point) {
#ifdef TF_LAMPS
    vec4 clip = tfCellFromView * vec4(point, 1.0);
    if (tfLampCounts.y < tfLampCounts.x && max(abs(clip.x), abs(clip.y)) < clip.w) {
        float slice = min(8.0 * sqrt(max((-point.z - tfCellDepths.x) * tfCellDepths.y, 0.0)), 7.0);
        ivec3 cell = ivec3(min((0.5 * clip.xy / clip.w + 0.5) * vec2(48.0, 27.0), vec2(47.0, 26.0)), slice);
        int number = cell.x + 48 * (cell.y + 27 * cell.z);
        int start = tfLampWord(number), unlisted = NUM_LIGHTS + tfLampCounts.y;
        return ivec3(unlisted + tfLampWord(number + 1) - start, unlisted, start);
    }
    return ivec3(NUM_LIGHTS + tfLampCounts.x);
#else
    return ivec3(NUM_LIGHTS);
#endif
}

// One of those lights as it arrives. False for a lamp that does not reach the point.
bool tfLight(ivec3 lights, int index, vec3 point, vec3 facing, out IncidentLight arriving) {
#ifdef TF_LAMPS
    if (NUM_LIGHTS == 0 || index >= NUM_LIGHTS) {
        int lamp = 3 * (index < lights.y ? index - NUM_LIGHTS : tfLampWord(lights.z + index - lights.y));
        vec4 place = uintBitsToFloat(tfLampTexel(lamp));
        tfToLamp = place.xyz - point;
        if (place.w > 0.0 && dot(tfToLamp, tfToLamp) >= place.w * place.w) return false;
        vec4 power = uintBitsToFloat(tfLampTexel(lamp + 1)), cone = uintBitsToFloat(tfLampTexel(lamp + 2));
        float beam = smoothstep(0.0, 1.0, dot(cone, vec4(normalize(tfToLamp), 1.0)));
        arriving = tfBulb(tfToLamp, beam * power.rgb, place.w, power.w);
        return true;
    }
#endif
    arriving = getLight(index, point, facing);
    return true;
}

// The irradiance from ambient and hemisphere lights and probes.
vec3 getAmbientIrradiance(vec3 facing) {
    vec3 sum = ambientLightColor;
#if NUM_HEMI_LIGHTS > 0
    for (int i = 0; i < NUM_HEMI_LIGHTS; i++) sum += getHemisphereLightIrradiance(hemisphereLights[i], facing);
#endif
#ifdef USE_LIGHT_PROBES
    sum += getLightProbeIrradiance(lightProbe, facing);
#endif
    return sum;
}
#endif

//# spot_maps
#if NUM_SPOT_LIGHT_MAPS > 0 && !defined(TF_PROJECTED)
#define TF_PROJECTED
uniform sampler2D spotLightMap[NUM_SPOT_LIGHT_MAPS];
vec3 tfProjected(sampler2D slide, vec4 coord) {
    vec2 at = coord.xy / coord.w;
    vec3 tint = texture(slide, at).rgb;
    return coord.w > 0.0 && at == clamp(at, 0.0, 1.0) ? tint : vec3(1.0);
}
#endif

//# polygons
// Heitz, Dupuy, Hill and Neubelt, "Real-Time Polygonal-Light Shading with Linearly Transformed Cosines" (2016), with the
// short cuts of Hill and Heitz's talk of the same year.
#ifndef TF_POLYGONS
#define TF_POLYGONS
// The tables have 64 texels a side, and are read from the middle of the first to the middle of the last.
vec2 tfLobeAt(vec3 facing, vec3 toEye, float rough) {
    return (0.5 + 63.0 * vec2(rough, sqrt(1.0 - tfCosine(facing, toEye)))) / 64.0;
}

// One edge's term of Lambert's formula for a polygon: its arc over two pi, along the axis that it turns about.
vec3 tfArc(vec3 from, vec3 to) {
    vec3 axis = cross(from, to);
    return axis * atan(length(axis), dot(from, to)) / (2.0 * TF_PI * max(length(axis), 1e-7));
}

// The horizon cuts the polygon as it would a sphere that gives the same light.
float tfAboveHorizon(vec3 sum) { return max(dot(sum, sum) + sum.z, 0.0) / (1.0 + length(sum)); }

// The share of a lobe that a polygon's front fills.
float tfPolygon(vec3 facing, vec3 toEye, vec3 point, mat3 toCosine, vec3 corners[4]) {
    if (dot(point - corners[0], cross(corners[1] - corners[0], corners[3] - corners[0])) <= 0.0) return 0.0;
    vec3 side = cross(toEye, facing);
    // Seen head on, the lobe is round and any side will do.
    side = normalize(dot(side, side) > 1e-8 ? side : cross(abs(facing.x) < 0.9 ? vec3(1, 0, 0) : vec3(0, 1, 0), facing));
    mat3 frame = mat3(cross(facing, side), side, facing);
    vec3 sum = vec3(0.0), last = normalize(toCosine * ((corners[3] - point) * frame));
    for (int i = 0; i < 4; i++) {
        vec3 next = normalize(toCosine * ((corners[i] - point) * frame));
        sum += tfArc(last, next);
        last = next;
    }
    return tfAboveHorizon(sum);
}
#endif

//# rect_lights
#if NUM_RECT_AREA_LIGHTS > 0
#include <polygons>
float tfRect(RectAreaLight lamp, vec3 point, vec3 facing, vec3 toEye, mat3 toCosine) {
    vec3 rising = lamp.halfWidth + lamp.halfHeight, falling = lamp.halfWidth - lamp.halfHeight;
    vec3 corners[4];
    for (int i = 0; i < 4; i++) corners[i] = lamp.position + (i == 0 ? falling : i == 1 ? -rising : i == 2 ? -falling : rising);
    return tfPolygon(facing, toEye, point, toCosine, corners);
}

// What a white matte surface sends back.
vec3 tfRectMatte(RectAreaLight lamp, vec3 point, vec3 facing) {
    return lamp.color * tfRect(lamp, point, facing, facing, mat3(1.0));
}

vec3 tfRectGloss(RectAreaLight lamp, vec3 point, vec3 facing, vec3 toEye, float rough, vec3 f0, float f90) {
    vec2 at = tfLobeAt(facing, toEye, rough);
    vec4 fit = textureLod(ltc_1, at, 0.0);
    vec3 fresnel = mat2x3(f0, f90 - f0) * textureLod(ltc_2, at, 0.0).xy;
    return lamp.color * fresnel * tfRect(lamp, point, facing, toEye, mat3(fit.x, 0.0, fit.y, 0.0, 1.0, 0.0, fit.z, 0.0, fit.w));
}

// The irradiance from all rectangular lights.
vec3 getRectIrradiance(vec3 point, vec3 facing) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < NUM_RECT_AREA_LIGHTS; i++) sum += tfRectMatte(rectAreaLights[i], point, facing);
    return TF_PI * sum;
}

vec3 tfRectsGloss(vec3 point, vec3 facing, vec3 toEye, float rough, vec3 f0, float f90) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < NUM_RECT_AREA_LIGHTS; i++) sum += tfRectGloss(rectAreaLights[i], point, facing, toEye, rough, f0, f90);
    return sum;
}

// Blinn's lobe is taken for the GGX lobe of the same width.
vec3 tfRectsHighlight(vec3 point, vec3 facing, vec3 toEye, vec3 f0, float exponent) {
    return tfRectsGloss(point, facing, toEye, pow(2.0 / (exponent + 2.0), 0.25), f0, 1.0);
}
#endif
