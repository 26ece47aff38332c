#include <scene_lights>
#include <gradientmap_pars_fragment>

void tfDescribe(inout Surface s) {}

vec4 tfShade(Surface s) {
    vec3 arriving = s.occlusion * (getAmbientIrradiance(s.normal) + s.bakedLight);
    for (int i = 0; i < NUM_LIGHTS; i++) {
        IncidentLight light = getLight(i, s.position, s.geometryNormal);
        arriving += light.color * getGradientIrradiance(s.normal, light.direction);
    }
    return vec4(arriving * s.color / TF_PI + s.emissive, s.alpha);
}
