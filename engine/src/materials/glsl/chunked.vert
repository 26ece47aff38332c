// The vertex stage of a material with patches or a custom shader: three.js's chunks in three.js's order.
#ifdef TF_SHADED
varying vec3 vViewPosition;
#endif
#ifdef TF_UNDECLARED_TANGENT
attribute vec4 tangent;
#endif
#ifdef USE_TRANSMISSION
varying vec3 vWorldPosition;
#endif
#if defined(POINTS) || defined(SPRITE)
uniform bool sizeAttenuation;
#endif
#ifdef POINTS
uniform float size;
uniform vec2 viewportSize;
uniform float pixelRatio;
#endif
#ifdef SPRITE
uniform float rotation;
uniform vec2 center;
#endif
#ifdef DASHED
attribute float lineDistance;
uniform float scale;
varying float vLineDistance;
#endif

#include <common>
#include <batching_pars_vertex>
#include <uv_pars_vertex>
#include <displacementmap_pars_vertex>
#ifndef STANDARD
#include <envmap_pars_vertex>
#endif
#include <color_pars_vertex>
#include <fog_pars_vertex>
#include <translucency_pars_vertex>
#ifdef TF_SHADED
#include <normal_pars_vertex>
#endif
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
#ifdef TF_SHADOWED
#include <shadowmap_pars_vertex>
#endif
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

vec3 csm_Position, csm_Normal;
vec4 csm_PositionRaw;
#if defined(POINTS) || defined(TF_ONLY_HOOKS)
float csm_PointSize;
#endif
#include <main>

void main() {
#ifdef POINTS
    float tfSize = size * pixelRatio;
#endif
#ifdef TF_CUSTOM_MAIN
    csm_Position = position;
#ifdef TF_USES_csm_Normal
    csm_Normal = normal;
#endif
    csm_PositionRaw = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
#ifdef POINTS
    csm_PointSize = tfSize;
#endif
    TF_CUSTOM_MAIN();
#ifdef POINTS
    tfSize = csm_PointSize;
#endif
#endif
#ifdef DASHED
    vLineDistance = scale * lineDistance;
#endif
    #include <uv_vertex>
    #include <color_vertex>
    #include <morphinstance_vertex>
    #include <morphcolor_vertex>
    #include <batching_vertex>

#if defined(TF_SHADED) || defined(USE_ENVMAP) || defined(USE_SKINNING) || defined(USE_DISPLACEMENTMAP)
    #include <beginnormal_vertex>
#ifdef TF_USES_csm_Normal
    objectNormal = csm_Normal;
#endif
    #include <morphnormal_vertex>
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <defaultnormal_vertex>
#endif
#ifdef TF_SHADED
    #include <normal_vertex>
#endif

    #include <begin_vertex>
#ifdef TF_USES_csm_Position
    transformed = csm_Position;
#endif
    #include <morphtarget_vertex>
    #include <skinning_vertex>
    #include <displacementmap_vertex>
    #include <project_vertex>
#ifdef SPRITE
    mvPosition = modelViewMatrix[3];
    vec2 tfSpread = (transformed.xy + 0.5 - center) * vec2(length(modelMatrix[0].xyz), length(modelMatrix[1].xyz));
    if (!sizeAttenuation && projectionMatrix[2].w == -1.0) tfSpread *= -mvPosition.z;
    mvPosition.xy += cos(rotation) * tfSpread + sin(rotation) * vec2(-tfSpread.y, tfSpread.x);
    gl_Position = projectionMatrix * mvPosition;
#endif
#ifdef TF_USES_csm_PositionRaw
    gl_Position = csm_PositionRaw;
#endif
#ifdef POINTS
    if (sizeAttenuation && projectionMatrix[2].w == -1.0) tfSize *= -0.5 * viewportSize.y / (pixelRatio * mvPosition.z);
    gl_PointSize = tfSize;
#endif
    #include <logdepthbuf_vertex>
    #include <clipping_planes_vertex>
#ifdef TF_SHADED
    vViewPosition = -mvPosition.xyz;
#endif

    #include <worldpos_vertex>
#ifndef STANDARD
    #include <envmap_vertex>
#endif
#ifdef TF_SHADOWED
    #include <shadowmap_vertex>
#endif
    #include <fog_vertex>
    #include <translucency_vertex>
#ifdef USE_TRANSMISSION
    vWorldPosition = worldPosition.xyz;
#endif
}
