#include <microfacets>

#ifdef SPECULAR_GLOSSINESS
#include <specularmap_pars_fragment>
uniform vec3 specular;
uniform float glossiness;

void tfDescribeBase(inout Surface s) {
    vec4 finished = vec4(specular, glossiness);
#ifdef USE_SPECULARMAP
    finished *= texture(specularMap, vSpecularMapUv);
#endif
    s.specular = finished.rgb;
    s.roughness = 1.0 - finished.a;
}
#else
#include <roughnessmap_pars_fragment>
#include <metalnessmap_pars_fragment>
uniform float roughness;
uniform float metalness;

void tfDescribeBase(inout Surface s) {
    #include <roughnessmap_fragment>
    #include <metalnessmap_fragment>
    s.roughness = roughnessFactor;
    s.metalness = metalnessFactor;
}
#endif

#ifndef PHYSICAL
void tfDescribe(inout Surface s) { tfDescribeBase(s); }

vec4 tfShade(Surface s) { return vec4(lighting(s), s.alpha); }
#endif
