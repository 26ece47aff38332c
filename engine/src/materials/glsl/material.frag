// The fragment stage of every built-in material. It gathers a Surface; the shading model that follows adds its own
// inputs to it, and turns it into a color.
#include <light_structs>
#include <surface>
#include <uv_pars_fragment>
#include <color_pars_fragment>
#include <normal_pars_fragment>
#include <map_pars_fragment>
#include <alphamap_pars_fragment>
#include <alphatest_pars_fragment>
#include <alphahash_pars_fragment>
#include <bumpmap_pars_fragment>
#include <normalmap_pars_fragment>
#include <emissivemap_pars_fragment>
#include <aomap_pars_fragment>
#include <lightmap_pars_fragment>
#include <clipping_planes_pars_fragment>
#include <fog_pars_fragment>
#include <dithering_pars_fragment>

uniform vec3 diffuse;
uniform float opacity;
#ifdef LIT
uniform vec3 emissive;
uniform float emissiveIntensity;
#endif
varying vec3 vViewPosition;

#include <point_uvs>

void tfDescribe(inout Surface s);
vec4 tfShade(Surface s);
#ifdef HOOKS
varying vec3 tfLocalPosition;
varying vec2 tfUv;
// A model fills this where the hooks name `modelPosition`.
vec4 tfInModel = vec4(0.0);
void surface(inout Surface s);
void finish(inout vec4 color);
#endif

Surface tfGather() {
    vec4 diffuseColor = vec4(diffuse, opacity);
    #include <map_fragment>
    #include <color_fragment>
    #include <alphamap_fragment>
    #include <normal_fragment_begin>
    #include <normal_fragment_maps>

    Surface s = surfaceAt(-vViewPosition, nonPerturbedNormal);
    s.color = diffuseColor.rgb;
    s.alpha = diffuseColor.a;
    s.normal = normal;
#ifdef LIT
    vec3 totalEmissiveRadiance = emissive * emissiveIntensity;
    #include <emissivemap_fragment>
    s.emissive = totalEmissiveRadiance;
#endif
#ifdef USE_AOMAP
    s.occlusion = mix(1.0, texture(aoMap, vAoMapUv).r, aoMapIntensity);
#endif
#ifdef USE_LIGHTMAP
    s.bakedLight = lightMapIntensity * texture(lightMap, vLightMapUv).rgb;
#endif
    tfDescribe(s);
#ifdef HOOKS
    s.uv = tfUv;
    s.localPosition = tfLocalPosition;
    s.modelPosition = tfInModel.w > 0.0 ? tfInModel.xyz : tfLocalPosition;
    surface(s);
    s.normal = normalize(s.normal);
#endif
    return s;
}

void main() {
    #include <clipping_planes_fragment>
    Surface s = tfGather();
    vec4 diffuseColor = vec4(s.color, s.alpha);
    #include <alphatest_fragment>
    #include <alphahash_fragment>
#ifdef OPAQUE
    diffuseColor.a = 1.0;
#endif
    s.alpha = diffuseColor.a;

    // For a shadow only the discards count. A value that it does not read can change without its being drawn again.
#if defined(SHADOW_PASS) && !defined(HOOKS)
    gl_FragColor = vec4(1.0);
#else
#ifdef SHADOW_PASS
    vec4 shaded = diffuseColor;
#else
    vec4 shaded = tfShade(s);
#endif
#ifdef HOOKS
    finish(shaded);
#endif
    gl_FragColor = shaded;

#ifndef DATA_OUTPUT
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
    #include <premultiplied_alpha_fragment>
    #include <dithering_fragment>
#endif
#endif
}
