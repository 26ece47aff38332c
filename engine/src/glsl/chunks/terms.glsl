// The formulas of physically based shading. The built-in materials and three.js's physical chunks are both made of them.

//# base_terms
#ifndef TF_BASE_TERMS
#define TF_BASE_TERMS
#include <scene_lights>
#include <environment>

// The share of white light that a GGX surface reflects, as a factor on f0 and a factor on f90 (Karis, 2013).
#ifdef USE_DFG_TABLE
uniform sampler2D dfgLUT;
vec2 tfSplitSum(float rough, float cosine) { return textureLod(dfgLUT, vec2(rough, cosine), 0.0).rg; }
#else
// Without lights there is no table, and the studio makes do with Karis's fit (2014).
vec2 tfSplitSum(float rough, float cosine) {
    float gloss = 1.0 - rough;
    float rim = gloss * min(gloss * gloss, exp2(-9.28 * cosine)) + 0.0425 - 0.0275 * rough;
    return vec2(1.04 - 0.572 * rough - 1.04 * rim, 1.04 * rim - 0.04 + 0.022 * rough);
}
#endif

// A normal that turns quickly between pixels acts as roughness, which keeps highlights from sparkling.
float tfTurning(vec3 facing) {
    vec3 turn = max(abs(dFdx(facing)), abs(dFdy(facing)));
    return max(turn.x, max(turn.y, turn.z));
}
float tfFilteredRoughness(float rough, vec3 facing) { return min(max(rough, 0.045) + tfTurning(facing), 1.0); }

// GGX's distribution times Smith's height-correlated visibility (Heitz, 2014).
float tfGgx(vec3 facing, vec3 toEye, vec3 toLight, float rough) {
    float width = rough * rough * rough * rough;
    vec2 cosines = vec2(tfCosine(facing, toLight), tfCosine(facing, toEye));
    float masking = dot(cosines.yx, sqrt(mix(cosines * cosines, vec2(1.0), width)));
    float peak = tfCosine(facing, normalize(toEye + toLight));
    float falloff = mix(1.0, width, peak * peak);
    return width / (2.0 * TF_PI * falloff * falloff * max(masking, 1e-6));
}

// Single plus multiple scattering (Fdez-Aguera, 2019).
vec3 tfSpecularShare(vec3 f0, float f90, vec2 splitSum) {
    vec3 once = f0 * splitSum.x + f90 * splitSum.y;
    vec3 again = mix(f0, vec3(1.0), 1.0 / 21.0) * (1.0 - splitSum.x - splitSum.y);
    return once / (1.0 - again);
}

vec3 tfIrradiance(vec3 facing) { return getAmbientIrradiance(facing) + TF_PI * getEnvironment(facing, 1.0); }

vec3 tfRadiance(vec3 toEye, vec3 facing, float rough) {
    vec3 toward = tfReflection(toEye, facing, rough);
    return tfAmbientRadiance(toward, rough) + getEnvironment(toward, rough);
}

// Ambient occlusion as it applies to a reflection (Lagarde and de Rousiers, 2014).
float tfGlossOcclusion(float open, float cosine, float rough) {
    return clamp(open - 1.0 + pow(cosine + open, exp2(-1.0 - 16.0 * rough)), 0.0, 1.0);
}

// Bright surfaces light their own creases (Jimenez and others, 2016).
vec3 tfInterreflected(float open, vec3 albedo) {
    vec3 cubic = vec3(open * open * open, open * open, open);
    vec3 fit = albedo * dot(cubic, vec3(2.0404, -4.7951, 2.7552)) + dot(cubic, vec3(-0.3324, 0.6417, 0.6903));
    return max(fit, open);
}
#endif

//# layer_terms
#ifndef TF_LAYER_TERMS
#define TF_LAYER_TERMS
#include <light_structs>

#ifdef USE_ANISOTROPY
// GGX stretched along the grain (Kulla and Conty, 2017). The frame is the grain, what is across it, and the normal.
float tfBrushedGgx(mat3 frame, vec3 toEye, vec3 toLight, float along, float across) {
    vec3 stretch = vec3(along, across, 1.0);
    vec3 eye = toEye * frame;
    vec3 lamp = toLight * frame;
    vec3 between = normalize(toEye + toLight) * frame;
    eye.z = max(eye.z, 0.0);
    lamp.z = max(lamp.z, 0.0);
    between.z = max(between.z, 0.0);
    float masking = lamp.z * length(eye * stretch) + eye.z * length(lamp * stretch);
    float falloff = max(dot(between / stretch, between / stretch), 1e-6);
    return 1.0 / (2.0 * TF_PI * along * across * falloff * falloff * max(masking, 1e-6));
}

float tfWidthAlongGrain(float rough, float strength) { return mix(rough * rough, 1.0, min(strength * strength, 1.0)); }

// A brushed surface reflects its surroundings as a cylinder would (McAuley, 2015).
vec3 tfBrushedNormal(vec3 toEye, vec3 facing, float rough, vec3 across, float strength) {
    vec3 onCylinder = normalize(cross(cross(across, toEye), across));
    return normalize(mix(onCylinder, facing, pow(1.0 - min(strength, 1.0) * (1.0 - rough), 4.0)));
}
#endif

// Estevez and Kulla's fibers (2017), with Neubelt and Pettineo's visibility (2013).
float tfFiberSpread(float rough, float peak) {
    float sharpness = 1.0 / max(rough * rough, 1e-8);
    return (1.0 + 0.5 * sharpness) / TF_PI * pow(max(1.0 - peak * peak, 1.0 / 128.0), 0.5 * sharpness);
}
float tfFibersSeen(float eye, float lamp) { return 1.0 / max(4.0 * mix(lamp, 1.0, eye), 1.0); }
float tfFibers(vec3 facing, vec3 toEye, vec3 toLight, float rough) {
    return tfFiberSpread(rough, tfCosine(facing, normalize(toEye + toLight)))
        * tfFibersSeen(tfCosine(facing, toEye), tfCosine(facing, toLight));
}

// A fit to the share of light from one direction that the fibers reflect.
float tfFiberShare(vec3 facing, vec3 toward, float rough) {
    vec4 terms = vec4(1.0, rough, rough * rough, 1.0 / (rough + 0.1));
    vec4 weights = vec4(-1.9362, 1.0678, 0.4573, -0.8469) * tfCosine(facing, toward)
        + vec4(-0.6014, 0.5538, -0.467, -0.1255);
    return min(exp(dot(terms, weights)), 1.0);
}

// The f0 for which Schlick's formula gives this reflectance at this angle.
vec3 tfEquivalentF0(vec3 reflectance, float f90, float cosine) {
    float grazing = min(pow(1.0 - cosine, 5.0), 0.9999);
    return (reflectance - f90 * grazing) / (1.0 - grazing);
}

// Interference in a thin film, after Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling
// of Varying Iridescence" (2017).
#ifdef USE_IRIDESCENCE
const mat3 tfSrgbFromXyz =
    mat3(3.2404542, -0.969266, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.041556, 1.0572252);

// The eye's response, in linear sRGB, to a spectrum that ripples with this path difference in nanometers: the Fourier
// transform of four Gaussians that fit the CIE curves, two of them for X.
vec3 tfRippleColor(float path, vec3 shift) {
    const vec4 height = vec4(5.4856, 4.4201, 5.2481, 0.9747) * 1e-13 / 1.0685e-7;
    const vec4 middle = vec4(1.6810, 1.7953, 2.2084, 2.2399) * 1e6;
    const vec4 variance = vec4(4.3278, 9.3046, 6.6121, 4.5282) * 1e9;
    float rate = 2e-9 * TF_PI * path;
    vec4 lobes = height * sqrt(2.0 * TF_PI * variance) * exp(-variance * rate * rate) * cos(middle * rate + shift.xyzx);
    return tfSrgbFromXyz * (lobes.xyz + vec3(lobes.w, 0.0, 0.0));
}

vec3 tfBoundaryReflectance(vec3 from, vec3 into, float cosine) {
    vec3 amplitude = (into - from) / (into + from);
    return mix(amplitude * amplitude, vec3(1.0), tfGrazing(cosine));
}

// What a base that reflects `f0` reflects under a film, from a medium whose index is `outside`.
vec3 tfThinFilm(float outside, float index, float cosine, float nanometers, vec3 f0) {
    float film = mix(outside, index, smoothstep(0.0, 0.03, nanometers));
    float insideSquared = 1.0 - (1.0 - cosine * cosine) * outside * outside / (film * film);
    if (insideSquared < 0.0) return vec3(1.0);
    float inside = sqrt(insideSquared);
    vec3 base = 2.0 / (1.0 - sqrt(clamp(f0, 0.0, 0.9999))) - 1.0;

    vec3 top = tfBoundaryReflectance(vec3(outside), vec3(film), cosine);
    vec3 bottom = tfBoundaryReflectance(vec3(film), base, inside);
    vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 fromBelow = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);

    // Each reflection off a thinner medium turns the wave over.
    vec3 shift = TF_PI * (float(film >= outside) + vec3(lessThan(base, vec3(film))));
    float path = 2.0 * film * nanometers * inside;
    vec3 ripples = sqrt(roundTrip) * tfRippleColor(path, shift) + roundTrip * tfRippleColor(2.0 * path, 2.0 * shift);
    return max(top + fromBelow + 2.0 * (fromBelow + top - 1.0) * ripples, 0.0);
}
#endif

// Beer's law: white light has become `tint` after going `reach`.
vec3 tfSurviving(float way, vec3 tint, float reach) {
    return reach > 0.0 && reach < 1e30 ? pow(max(tint, 1e-9), vec3(way / reach)) : vec3(1.0);
}

#ifdef USE_DIFFUSE_TRANSMISSION
// The Fresnel weight for light from behind, which is that of its mirror image in front.
float tfGrazingThrough(vec3 facing, vec3 toEye, vec3 toLight) {
    return tfGrazing(tfCosine(toEye, normalize(toEye + reflect(toLight, facing))));
}
#endif

#ifdef USE_TRANSMISSION
// A cubic B-spline from four bilinear lookups (Sigg and Hadwiger, GPU Gems 2).
vec4 tfSmoothLevel(sampler2D picture, vec2 at, vec2 texels, float level) {
    vec2 place = at * texels - 0.5;
    vec2 t = fract(place);
    vec2 u = 1.0 - t;
    vec2 upper = (1.0 + t * (3.0 + t * (3.0 - 2.0 * t))) / 6.0;
    vec2 low = (floor(place) + 0.5 - u * u * u / (6.0 - 6.0 * upper)) / texels;
    vec2 high = (floor(place) + 1.5 + t * t * t / (6.0 * upper)) / texels;
    #define TF_ROW(row) mix(textureLod(picture, vec2(low.x, row), level), textureLod(picture, vec2(high.x, row), level), upper.x)
    return mix(TF_ROW(low.y), TF_ROW(high.y), upper.y);
}

vec4 tfSmoothly(sampler2D picture, vec2 at, float level) {
    #define TF_LEVEL(whole) tfSmoothLevel(picture, at, vec2(max(textureSize(picture, 0) >> int(whole), 1)), whole)
    return mix(TF_LEVEL(floor(level)), TF_LEVEL(ceil(level)), fract(level));
}

// An index near 1 bends nothing, however rough the surface.
float tfBlur(float rough, float index) { return rough * clamp(2.0 * (index - 1.0), 0.0, 1.0); }

vec4 tfBehind(sampler2D picture, vec2 at, float rough, float index) {
    return tfSmoothly(picture, at, log2(float(textureSize(picture, 0).x)) * tfBlur(rough, index));
}

// How far the indices of red and of blue are from that of green.
float tfIndexSpread(float dispersion, float index) { return 0.025 * dispersion * (index - 1.0); }
#endif
#endif
