// The older kind of environment map: one sharp reflection or refraction, mixed into the color.
#include <specularmap_pars_fragment>
#include <envmap_pars_fragment>

float tfSpecularStrength() {
    #include <specularmap_fragment>
    return specularStrength;
}

vec4 tfMirrored(Surface s, vec3 outgoingLight) {
    vec3 normal = s.normal;
    float specularStrength = s.specularStrength;
    #include <envmap_fragment>
    return vec4(outgoingLight, s.alpha);
}
