//# shadow_settings
#if defined(USE_SHADOWMAP) && !defined(TF_SHADOW_SETTINGS)
#define TF_SHADOW_SETTINGS
// A spot's shadow is described just as a sun's is. The slant bias is a further normal bias for a surface that the light
// grazes; for a spot or a bulb it is for each unit of distance.
#define SpotLightShadow DirectionalLightShadow
struct DirectionalLightShadow {
    float shadowIntensity; float shadowBias; float shadowNormalBias; float shadowRadius; vec2 shadowMapSize;
    float shadowSlantBias;
};
struct PointLightShadow {
    float shadowIntensity; float shadowBias; float shadowNormalBias; float shadowRadius; vec2 shadowMapSize;
    float shadowSlantBias;
    float shadowCameraNear; float shadowCameraFar;
};
#if NUM_DIR_LIGHT_SHADOWS > 0
uniform DirectionalLightShadow directionalLightShadows[NUM_DIR_LIGHT_SHADOWS];
#endif
#if NUM_SPOT_LIGHT_SHADOWS > 0
uniform SpotLightShadow spotLightShadows[NUM_SPOT_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
uniform PointLightShadow pointLightShadows[NUM_POINT_LIGHT_SHADOWS];
#endif
#endif

//# shadow_varyings
#if NUM_SUN_LIGHT_SHADOWS > 0
varying vec4 vSunShadowWorldPosition; // w is the depth in the view
varying vec3 vSunShadowWorldNormal;
#endif
#if NUM_DIR_LIGHT_SHADOWS > 0
varying vec4 vDirectionalShadowCoord[NUM_DIR_LIGHT_SHADOWS];
#endif
#ifdef TF_SPOT_MAPS
varying vec4 vSpotLightCoord[NUM_SPOT_LIGHT_COORDS];
#elif NUM_SPOT_LIGHT_SHADOWS > 0
varying vec4 vSpotLightCoord[NUM_SPOT_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
varying vec4 vPointShadowCoord[NUM_POINT_LIGHT_SHADOWS];
#endif

//# shadow_filter
#if defined(USE_SHADOWMAP) && !defined(TF_SHADOW_FILTER)
#define TF_SHADOW_FILTER
#include <shadow_settings>
#if NUM_DIR_LIGHT_SHADOWS > 0
uniform sampler2DShadow directionalShadowMap[NUM_DIR_LIGHT_SHADOWS];
#endif
#if NUM_SPOT_LIGHT_SHADOWS > 0
uniform sampler2DShadow spotShadowMap[NUM_SPOT_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
uniform samplerCubeShadow pointShadowMap[NUM_POINT_LIGHT_SHADOWS];
#endif

// The filter is five points of a sunflower spiral in the unit disc, turned differently at each pixel by Jimenez's
// interleaved gradient noise. A hard shadow is one lookup.
#ifdef SHADOWMAP_TYPE_BASIC
#define TF_TAPS 1
#else
#define TF_TAPS 5
#endif
float tfGradientNoise(vec2 pixel) { return fract(52.9829189 * fract(0.06711056 * pixel.x + 0.00583715 * pixel.y)); }
mat2 tfTapTurn() {
    float turn = 6.2831853 * tfGradientNoise(gl_FragCoord.xy);
    return mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
}
vec2 tfTap(int tap) {
    float turn = 2.39996323 * float(tap);
    return TF_TAPS == 1 ? vec2(0.0) : sqrt(0.1 + 0.2 * float(tap)) * vec2(cos(turn), sin(turn));
}

float getShadow(sampler2DShadow depths, vec2 texels, float strength, float bias, float radius, vec4 coord) {
    vec3 at = coord.xyz / coord.w + vec3(0.0, 0.0, bias);
    if (any(lessThan(at.xy, vec2(0.0))) || any(greaterThan(at, vec3(1.0)))) return 1.0;
    mat2 turn = tfTapTurn();
    float lit = 0.0;
    for (int tap = 0; tap < TF_TAPS; tap++) {
        lit += textureLod(depths, vec3(at.xy + turn * tfTap(tap) * radius / texels, at.z), 0.0);
    }
    return 1.0 - strength * (1.0 - lit / float(TF_TAPS));
}

float tfLongestAxis(vec3 v) { return max(abs(v.x), max(abs(v.y), abs(v.z))); }

// `coord` is the offset from the light, in world space.
float getPointShadow(samplerCubeShadow depths, vec2 texels, float strength, float bias, float radius, vec4 coord,
                     float near, float far) {
    vec3 ray = coord.xyz;
    vec3 side = normalize(cross(ray, abs(ray.x) > abs(ray.z) ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat2x3 disc = mat2x3(side * length(ray), cross(ray, side)) * tfTapTurn() * (radius / texels.x);
    float lit = 0.0;
    for (int tap = 0; tap < TF_TAPS; tap++) {
        vec3 probe = ray + disc * tfTap(tap);
        // Each face is a perspective view along its axis.
        float depth = (1.0 - near / tfLongestAxis(probe)) * far / (far - near);
        lit += texture(depths, vec4(probe, depth + bias));
    }
    float away = tfLongestAxis(ray);
    return away < near || away > far ? 1.0 : 1.0 - strength * (1.0 - lit / float(TF_TAPS));
}

// `lift` is what a step along the normal, as long as the sine of the light's slant, adds to `coord`.
float tfShadow(sampler2DShadow depths, DirectionalLightShadow s, vec4 coord, vec4 lift) {
    coord += lift * s.shadowSlantBias * coord.w;
    return getShadow(depths, s.shadowMapSize, s.shadowIntensity, s.shadowBias, s.shadowRadius, coord);
}
float tfShadow(samplerCubeShadow depths, PointLightShadow s, vec4 coord, vec4 lift) {
    coord += lift * s.shadowSlantBias * tfLongestAxis(coord.xyz);
    return getPointShadow(depths, s.shadowMapSize, s.shadowIntensity, s.shadowBias, s.shadowRadius, coord,
        s.shadowCameraNear, s.shadowCameraFar);
}

#ifdef TF_CASCADES
// Sharper parts of the first sun's map, the sharpest first. Each is a scale and an offset on its coordinates, or zeros.
uniform sampler2DArrayShadow tfCascadeMaps;
uniform vec4 tfCascades[3];
#endif
float tfSunShadow(int sun, sampler2DShadow depths, DirectionalLightShadow s, vec4 coord, vec4 lift) {
#ifdef TF_CASCADES
    for (int layer = 0; layer < (sun == 0 ? 3 : 0); layer++) {
        vec4 part = tfCascades[layer];
        // The edge wavers from pixel to pixel, which fades one into the next.
        vec2 off = abs(coord.xy * part.xy + part.zw - 0.5);
        if (max(off.x, off.y) > 0.48 - 0.015 * (1.0 + tfTapTurn()[0].x) || coord.z > 1.0) continue;
        vec3 at = coord.xyz + lift.xyz * s.shadowSlantBias / max(part.x, part.y);
        mat2 turn = tfTapTurn();
        float lit = 0.0;
        for (int tap = 0; tap < TF_TAPS; tap++) {
            vec2 tapped = at.xy * part.xy + part.zw + turn * tfTap(tap) * s.shadowRadius / s.shadowMapSize;
            lit += texture(tfCascadeMaps, vec4(tapped, layer, at.z + s.shadowBias));
        }
        return 1.0 - s.shadowIntensity * (1.0 - lit / float(TF_TAPS));
    }
#endif
    return tfShadow(depths, s, coord, lift);
}
#endif

//# shadowmap_pars_vertex
#include <shadow_settings>
#include <shadow_varyings>
#if NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
#ifdef TF_SPOT_MAPS
uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_COORDS];
#elif NUM_SPOT_LIGHT_SHADOWS > 0
uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
uniform mat4 pointShadowMatrix[NUM_POINT_LIGHT_SHADOWS];
#endif

//# shadowmap_vertex
#ifdef USE_SHADOWMAP
#ifdef HAS_NORMAL
vec3 shadowWorldNormal = normalize(transformedNormal * mat3(viewMatrix));
#else
vec3 shadowWorldNormal = vec3(0.0);
#endif
// The slant of the light is not known here, so a surface is lifted for the worst.
#define TF_LIFTED(s, away) (worldPosition + vec4((s.shadowNormalBias + s.shadowSlantBias * away) * shadowWorldNormal, 0.0))
#if NUM_SUN_LIGHT_SHADOWS > 0
vSunShadowWorldPosition = vec4(worldPosition.xyz, -mvPosition.z);
vSunShadowWorldNormal = shadowWorldNormal;
#endif
#endif
#if NUM_DIR_LIGHT_SHADOWS > 0
for (int i = 0; i < NUM_DIR_LIGHT_SHADOWS; i++) {
    vDirectionalShadowCoord[i] = directionalShadowMatrix[i] * TF_LIFTED(directionalLightShadows[i], 1.0);
}
#endif
#if NUM_SPOT_LIGHT_SHADOWS > 0
for (int i = 0; i < NUM_SPOT_LIGHT_SHADOWS; i++) {
    vSpotLightCoord[i] = spotLightMatrix[i] * TF_LIFTED(spotLightShadows[i], abs((spotLightMatrix[i] * worldPosition).w));
}
#endif
#ifdef TF_SPOT_MAPS
for (int i = NUM_SPOT_LIGHT_SHADOWS; i < NUM_SPOT_LIGHT_COORDS; i++) vSpotLightCoord[i] = spotLightMatrix[i] * worldPosition;
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
for (int i = 0; i < NUM_POINT_LIGHT_SHADOWS; i++) {
    vPointShadowCoord[i] = pointShadowMatrix[i] * TF_LIFTED(pointLightShadows[i], length((pointShadowMatrix[i] * worldPosition).xyz));
}
#endif

//# shadowmap_pars_fragment
#include <shadow_varyings>
#include <shadow_filter>
#ifdef SHADOWMAP_TYPE_PCF
float interleavedGradientNoise(vec2 pixel) { return tfGradientNoise(pixel); }
// Vogel's sunflower (1979): `count` points that cover the unit disc evenly.
vec2 vogelDiskSample(int index, int count, float turn) {
    turn += 2.39996323 * float(index);
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(turn), sin(turn));
}
#endif
#include <spot_maps>
#if NUM_SUN_LIGHT_SHADOWS > 0 && defined(USE_SHADOWMAP)
#define SUN_LIGHT_CASCADES 2
#define SunLightShadow DirectionalLightShadow
uniform SunLightShadow sunLightShadows[NUM_SUN_LIGHT_SHADOWS];
uniform sampler2DShadow sunShadowMap[NUM_SUN_LIGHT_SHADOWS];
uniform mat4 sunShadowMatrix[SUN_LIGHT_CASCADES * NUM_SUN_LIGHT_SHADOWS];
// The depths in the view at which each cascade begins, ends, and starts to fade into the next.
uniform vec4 sunShadowCascade[SUN_LIGHT_CASCADES * NUM_SUN_LIGHT_SHADOWS];
float getSunShadow(sampler2DShadow depths, SunLightShadow s, int sun) {
    vec4 point = vec4(vSunShadowWorldPosition.xyz + s.shadowNormalBias * vSunShadowWorldNormal, 1.0);
    float lit = 1.0;
    for (int part = SUN_LIGHT_CASCADES * (sun + 1) - 1; part >= SUN_LIGHT_CASCADES * sun; part--) {
        float fade = smoothstep(sunShadowCascade[part].z, sunShadowCascade[part].y, vSunShadowWorldPosition.w);
        if (fade < 1.0) lit = mix(tfShadow(depths, s, sunShadowMatrix[part] * point, vec4(0.0)), lit, fade);
    }
    return lit;
}
#endif

//# shadowmask_pars_fragment
float getShadowMask() {
    float lit = 1.0;
#if NUM_DIR_LIGHT_SHADOWS > 0
    #pragma unroll_loop_start
    for (int i = 0; i < NUM_DIR_LIGHT_SHADOWS; i++) {
        lit *= tfSunShadow(UNROLLED_LOOP_INDEX, directionalShadowMap[i], directionalLightShadows[i],
            vDirectionalShadowCoord[i], vec4(0.0));
    }
    #pragma unroll_loop_end
#endif
#if NUM_SPOT_LIGHT_SHADOWS > 0
    #pragma unroll_loop_start
    for (int i = 0; i < NUM_SPOT_LIGHT_SHADOWS; i++) {
        lit *= tfShadow(spotShadowMap[i], spotLightShadows[i], vSpotLightCoord[i], vec4(0.0));
    }
    #pragma unroll_loop_end
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
    #pragma unroll_loop_start
    for (int i = 0; i < NUM_POINT_LIGHT_SHADOWS; i++) {
        lit *= tfShadow(pointShadowMap[i], pointLightShadows[i], vPointShadowCoord[i], vec4(0.0));
    }
    #pragma unroll_loop_end
#endif
#ifdef USE_SHADOWMAP
    if (!receiveShadow) lit = 1.0;
#endif
    return lit;
}
