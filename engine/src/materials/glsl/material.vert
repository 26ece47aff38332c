// The vertex stage of every built-in material.
#include <light_structs>
#include <uv_pars_vertex>
#include <color_pars_vertex>
#include <normal_pars_vertex>
#include <displacementmap_pars_vertex>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
#include <clipping_planes_pars_vertex>
#include <fog_pars_vertex>
#include <translucency_pars_vertex>

#ifdef TF_UNDECLARED_TANGENT
attribute vec4 tangent;
#endif
varying vec3 vViewPosition;
#ifdef HOOKS
varying vec3 tfLocalPosition;
varying vec2 tfUv;
#endif
#ifdef USE_TRANSMISSION
varying vec3 tfWorldScale;
#endif
#ifdef TF_MIRRORS
#include <envmap_pars_vertex>
#endif

#if defined(POINTS) || defined(SPRITE)
// What a length at this depth is multiplied by on its way to the screen.
float tfForeshortening(vec4 point) { return projectionMatrix[2].w == -1.0 ? -1.0 / point.z : 1.0; }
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

// In the object's own space, after morphing and before skinning.
struct Vertex { vec3 position; vec3 normal; vec2 uv; };
#ifdef HOOKS
void vertex(inout Vertex v);
#endif

void main() {
    #include <color_vertex>
    #include <beginnormal_vertex>
    #include <begin_vertex>
    #include <morphinstance_vertex>
    #include <morphcolor_vertex>
    #include <morphnormal_vertex>
    #include <morphtarget_vertex>

    Vertex corner = Vertex(transformed, objectNormal, uv);
#ifdef HOOKS
    vertex(corner);
    transformed = corner.position;
    objectNormal = corner.normal;
    tfLocalPosition = corner.position;
    tfUv = corner.uv;
#endif
#define uv corner.uv
    #include <uv_vertex>
#undef uv

    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <skinning_vertex>
    #include <displacementmap_vertex>
    #include <defaultnormal_vertex>
    #include <normal_vertex>
    #include <project_vertex>

#ifdef SPRITE
    // Only the object's place and size count: its corners are laid out in the camera's plane.
    mvPosition = modelViewMatrix[3];
    vec2 spread = (transformed.xy + 0.5 - center) * vec2(length(modelMatrix[0].xyz), length(modelMatrix[1].xyz));
    if (!sizeAttenuation) spread /= tfForeshortening(mvPosition);
    mvPosition.xy += cos(rotation) * spread + sin(rotation) * vec2(-spread.y, spread.x);
    gl_Position = projectionMatrix * mvPosition;
#endif
#ifdef POINTS
    bool shrinks = sizeAttenuation && projectionMatrix[2].w == -1.0;
    gl_PointSize = size * (shrinks ? 0.5 * viewportSize.y * tfForeshortening(mvPosition) : pixelRatio);
#endif
#ifdef DASHED
    vLineDistance = scale * lineDistance;
#endif
#ifdef USE_TRANSMISSION
    tfWorldScale = vec3(length(modelMatrix[0].xyz), length(modelMatrix[1].xyz), length(modelMatrix[2].xyz));
#endif
#ifdef TF_MIRRORS
    #include <worldpos_vertex>
    #include <envmap_vertex>
#endif
    vViewPosition = -mvPosition.xyz;
    #include <clipping_planes_vertex>
    #include <fog_vertex>
    #include <translucency_vertex>
}
