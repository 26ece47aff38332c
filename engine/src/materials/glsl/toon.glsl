#include <scene_lights>
#include <gradientmap_pars_fragment>

void tfDescribe(inout Surface s) {}

vec4 tfShade(Surface s) {
    vec3 arriving = s.occlusion * (getAmbientIrradiance(s.normal) + s.bakedLight);
#if defined(TF_LAMPS) && !defined(USE_GRADIENTMAP)
    // Neighbouring pixels may be at different lamps, so an edge's width comes from these and not from theirs.
    mat2x3 normalSteps = mat2x3(dFdx(s.normal), dFdy(s.normal)), pointSteps = mat2x3(dFdx(s.position), dFdy(s.position));
#endif
    ivec3 lights = tfLightsAt(s.position);
    for (int i = 0; i < lights.x; i++) {
        IncidentLight light;
        if (!tfLight(lights, i, s.position, s.geometryNormal, light)) continue;
#if defined(TF_LAMPS) && !defined(USE_GRADIENTMAP)
        vec2 steps = light.direction * normalSteps;
        float cosine = dot(s.normal, light.direction);
        if (i >= NUM_LIGHTS) steps -= (s.normal - cosine * light.direction) * pointSteps / length(tfToLamp);
        float edge = max(0.5 * (abs(steps.x) + abs(steps.y)), 2e-6);
        arriving += light.color * (0.7 + 0.3 * smoothstep(-edge, edge, cosine - 0.4));
#else
        arriving += light.color * getGradientIrradiance(s.normal, light.direction);
#endif
    }
#if NUM_RECT_AREA_LIGHTS > 0
    arriving += getRectIrradiance(s.position, s.normal);
#endif
    return vec4(arriving * s.color / TF_PI + s.emissive, s.alpha);
}
