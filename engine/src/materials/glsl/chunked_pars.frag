// The fragment stage of a material with patches or a custom shader, as far as `main`.
uniform vec3 diffuse;
uniform float opacity;
#ifdef LIT
uniform vec3 emissive;
uniform float emissiveIntensity;
#endif
#if defined(TF_SHADED) && (defined(STANDARD) || !defined(LIT))
varying vec3 vViewPosition;
#endif
#if defined(PHONG)
uniform vec3 specular;
uniform float shininess;
#elif defined(SPECULAR_GLOSSINESS)
uniform vec3 specular;
uniform float glossiness;
#elif defined(STANDARD)
uniform float roughness;
uniform float metalness;
#elif defined(DASHED)
uniform float dashSize;
uniform float gapSize;
varying float vLineDistance;
#endif

#ifdef PHYSICAL
uniform float ior;
uniform float specularIntensity;
uniform vec3 specularColor;
#ifdef USE_SPECULAR_COLORMAP
uniform sampler2D specularColorMap;
#endif
#ifdef USE_SPECULAR_INTENSITYMAP
uniform sampler2D specularIntensityMap;
#endif
#endif
#ifdef USE_CLEARCOAT
uniform float clearcoat;
uniform float clearcoatRoughness;
#endif
#ifdef USE_SHEEN
uniform float sheen;
uniform vec3 sheenColor;
uniform float sheenRoughness;
#ifdef USE_SHEEN_COLORMAP
uniform sampler2D sheenColorMap;
#endif
#ifdef USE_SHEEN_ROUGHNESSMAP
uniform sampler2D sheenRoughnessMap;
#endif
vec3 tfSheenColor() { return sheen * sheenColor; }
#endif
#ifdef USE_IRIDESCENCE
uniform float iridescence;
uniform float iridescenceIOR;
uniform float iridescenceThicknessMinimum;
uniform float iridescenceThicknessMaximum;
#endif
#ifdef USE_ANISOTROPY
uniform float anisotropy;
uniform float anisotropyRotation;
#define anisotropyVector (anisotropy * vec2(cos(anisotropyRotation), sin(anisotropyRotation)))
#ifdef USE_ANISOTROPYMAP
uniform sampler2D anisotropyMap;
#endif
#endif
#ifdef USE_DISPERSION
uniform float dispersion;
#endif

#include <common>
#ifdef TF_DEPTH_MATERIAL
#include "depth_packing.glsl"
#elif defined(TF_MATCAP_MATERIAL)
#include "matcap_lookup.glsl"
#endif
#include <dithering_pars_fragment>
#include <color_pars_fragment>
#include <uv_pars_fragment>
#ifdef POINTS
#include <map_particle_pars_fragment>
#include <point_uvs>
#else
#include <map_pars_fragment>
#include <alphamap_pars_fragment>
#endif
#include <alphatest_pars_fragment>
#include <alphahash_pars_fragment>
#include <aomap_pars_fragment>
#include <lightmap_pars_fragment>
#include <emissivemap_pars_fragment>
#include <iridescence_fragment>
#ifdef TOON
#include <gradientmap_pars_fragment>
#endif
#include <envmap_common_pars_fragment>
#ifndef STANDARD
#include <envmap_pars_fragment>
#endif
#ifdef LIT
#include <envmap_physical_pars_fragment>
#endif
#include <fog_pars_fragment>
#if defined(TF_SHADOWED) && !defined(STANDARD)
#include <bsdfs>
#endif
#ifdef TF_SHADOWED
#include <lights_pars_begin>
#include <light_loop_pars>
#endif
#ifdef TF_SHADED
#include <normal_pars_fragment>
#endif
#if defined(STANDARD)
#include <base_terms>
#include <layer_terms>
#include <lights_physical_pars_fragment>
#include <transmission_pars_fragment>
#include <translucency_pars_fragment>
#elif defined(PHONG)
#include <lights_phong_pars_fragment>
#elif defined(LAMBERT)
#include <lights_lambert_pars_fragment>
#elif defined(TOON)
#include <lights_toon_pars_fragment>
#endif
#ifdef TF_SHADOWED
#include <shadowmap_pars_fragment>
#endif
#ifdef TF_SHADOW_MATERIAL
#include <shadowmask_pars_fragment>
#include "shadow_lookup.glsl"
#endif
#ifdef TF_SHADED
#include <bumpmap_pars_fragment>
#include <normalmap_pars_fragment>
#endif
#include <specularmap_pars_fragment>
#ifdef STANDARD
#include <clearcoat_pars_fragment>
#include <iridescence_pars_fragment>
#include <roughnessmap_pars_fragment>
#include <metalnessmap_pars_fragment>
#endif
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>

#include "custom_outputs.frag"
