//# colorspace_pars_fragment
// What these two declare in three.js is in every fragment shader's prefix already.
//# tonemapping_pars_fragment

//# colorspace_fragment
gl_FragColor = linearToOutputTexel(gl_FragColor);

//# tonemapping_fragment
#ifdef TONE_MAPPING
gl_FragColor.rgb = toneMapping(gl_FragColor.rgb);
#endif

//# opaque_fragment
#ifdef OPAQUE
diffuseColor.a = 1.0;
#endif
gl_FragColor = vec4(outgoingLight, diffuseColor.a);

//# premultiplied_alpha_fragment
#ifdef PREMULTIPLIED_ALPHA
gl_FragColor = vec4(gl_FragColor.rgb, 1.0) * gl_FragColor.a;
#endif

//# dithering_pars_fragment
#ifdef DITHERING
// Up to half an 8-bit step, with green against red and blue so that the brightness holds.
vec3 dithering(vec3 c) {
    highp float chance = fract(43758.5453 * sin(mod(dot(gl_FragCoord.xy, vec2(12.9898, 78.233)), 3.14159265359)));
    return c + vec3(1.0, -1.0, 1.0) * (0.5 - chance) / 255.0;
}
#endif

//# dithering_fragment
#ifdef DITHERING
gl_FragColor.rgb = dithering(gl_FragColor.rgb);
#endif

//# fog_pars_vertex
#ifdef USE_FOG
varying float vFogDepth;
#endif

//# fog_vertex
#ifdef USE_FOG
vFogDepth = -mvPosition.z;
#endif

//# fog_pars_fragment
#include <fog_pars_vertex>
#ifdef USE_FOG
uniform vec3 fogColor;
#endif
#if defined(USE_FOG) && defined(FOG_EXP2)
uniform float fogDensity;
float tfFog(float depth) { depth *= fogDensity; return 1.0 - exp(-depth * depth); }
#elif defined(USE_FOG)
uniform float fogNear;
uniform float fogFar;
float tfFog(float depth) { return smoothstep(fogNear, fogFar, depth); }
#endif

//# fog_fragment
#ifdef USE_FOG
float fogFactor = tfFog(vFogDepth);
gl_FragColor.rgb += fogFactor * (fogColor - gl_FragColor.rgb);
#endif

//# clipping_planes_pars_vertex
#if NUM_CLIPPING_PLANES > 0 || defined(SCENE_CLIPPING_PLANES)
#define TF_CLIPPED
varying vec3 vClipPosition;
#endif

//# clipping_planes_vertex
#ifdef TF_CLIPPED
vClipPosition = -mvPosition.xyz;
#endif

//# clipping_planes_pars_fragment
#include <clipping_planes_pars_vertex>
#if NUM_CLIPPING_PLANES > 0
uniform vec4 clippingPlanes[NUM_CLIPPING_PLANES];
#endif
#ifdef SCENE_CLIPPING_PLANES
uniform vec4 sceneClippingPlanes[SCENE_CLIPPING_PLANES];
#endif
#ifdef TF_CLIPPED
// Planes are in world space and cut away their negative side.
bool tfClipped() {
    vec4 point = vec4((-vClipPosition - viewMatrix[3].xyz) * mat3(viewMatrix), 1.0);
    bool cut = false;
#if NUM_CLIPPING_PLANES > 0 && (defined(CLIP_SHADOWS) || !defined(SHADOW_PASS))
    int behind = 0;
    for (int i = 0; i < NUM_CLIPPING_PLANES; i++) behind += int(dot(clippingPlanes[i], point) < 0.0);
#ifdef CLIP_INTERSECTION
    cut = behind == NUM_CLIPPING_PLANES;
#else
    cut = behind > 0;
#endif
#endif
#if defined(SCENE_CLIPPING_PLANES) && !defined(SHADOW_PASS)
    for (int i = 0; i < SCENE_CLIPPING_PLANES; i++) cut = cut || dot(sceneClippingPlanes[i], point) < 0.0;
#endif
    return cut;
}
#endif

//# clipping_planes_fragment
#ifdef TF_CLIPPED
if (tfClipped()) discard;
#endif

//# logdepthbuf_pars_vertex
// There is no logarithmic depth buffer: its chunks are here, empty, so that pasted shaders compile.
//# logdepthbuf_vertex
//# logdepthbuf_pars_fragment
//# logdepthbuf_fragment
