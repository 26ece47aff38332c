// Lambert's matte surface, and with PHONG a highlight on top.
#include <scene_lights>
#include <environment>
#ifdef PHONG
#include <bsdfs>
uniform vec3 specular;
uniform float shininess;
#endif

void tfDescribe(inout Surface s) {
    s.specularStrength = tfSpecularStrength();
#ifdef PHONG
    s.specular = specular;
    s.shininess = shininess;
#endif
}

vec4 tfShade(Surface s) {
    vec3 matte = s.occlusion * (getEnvironment(s.normal, 1.0) + (getAmbientIrradiance(s.normal) + s.bakedLight) / TF_PI);
    vec3 highlight = vec3(0.0);
    ivec3 lights = tfLightsAt(s.position);
    for (int i = 0; i < lights.x; i++) {
        IncidentLight light;
        if (!tfLight(lights, i, s.position, s.geometryNormal, light)) continue;
        vec3 arriving = light.color * max(dot(s.normal, light.direction), 0.0);
        matte += arriving / TF_PI;
#ifdef PHONG
        highlight += arriving
            * BRDF_BlinnPhong(light.direction, s.viewDirection, s.normal, s.specular, max(s.shininess, 1e-4));
#endif
    }
#if NUM_RECT_AREA_LIGHTS > 0
    matte += getRectIrradiance(s.position, s.normal) / TF_PI;
#ifdef PHONG
    highlight += tfRectsHighlight(s.position, s.normal, s.viewDirection, s.specular, max(s.shininess, 1e-4));
#endif
#endif
    return tfMirrored(s, matte * s.color + highlight * s.specularStrength + s.emissive);
}
