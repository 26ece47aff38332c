//# default_vertex
void main() { gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.0)); }

//# default_fragment
void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }

//# begin_vertex
vec3 transformed = position;
#ifdef USE_ALPHAHASH
vPosition = position;
#endif

//# beginnormal_vertex
vec3 objectNormal = normal;
#ifdef USE_TANGENT
vec3 objectTangent = tangent.xyz;
#endif

//# defaultnormal_vertex
vec3 transformedNormal;
#ifdef USE_TANGENT
vec3 transformedTangent;
#endif
{
#if defined(USE_BATCHING) || defined(USE_INSTANCING)
#ifdef USE_BATCHING
    mat3 tfCopy = mat3(batchingMatrix);
#else
    mat3 tfCopy = mat3(instanceMatrix);
#endif
    // Without shear, dividing by the squared scales makes this matrix its own inverse transpose.
    vec3 tfScales = vec3(1.0) * matrixCompMult(tfCopy, tfCopy);
    transformedNormal = normalMatrix * (tfCopy * (objectNormal / tfScales));
#else
    const mat3 tfCopy = mat3(1.0);
    transformedNormal = normalMatrix * objectNormal;
#endif
#ifdef FLIP_SIDED
    transformedNormal *= -1.0;
#elif defined(TF_EACH_SIDE)
    transformedNormal *= tfSide;
#endif
#ifdef USE_TANGENT
    transformedTangent = mat3(modelViewMatrix) * (tfCopy * objectTangent);
#endif
}

//# project_vertex
#if defined(USE_BATCHING)
vec4 mvPosition = modelViewMatrix * (batchingMatrix * vec4(transformed, 1.0));
#elif defined(USE_INSTANCING)
vec4 mvPosition = modelViewMatrix * (instanceMatrix * vec4(transformed, 1.0));
#else
vec4 mvPosition = modelViewMatrix * vec4(transformed, 1.0);
#endif
gl_Position = projectionMatrix * mvPosition;

//# worldpos_vertex
// Declared only where a later chunk reads it, since shaders often declare a worldPosition of their own.
#if defined(USE_SHADOWMAP) || defined(USE_ENVMAP) || defined(USE_TRANSMISSION) || defined(DISTANCE) \
    || defined(TF_PATCHED) || defined(TF_SPOT_MAPS)
#if defined(USE_BATCHING)
vec4 worldPosition = modelMatrix * (batchingMatrix * vec4(transformed, 1.0));
#elif defined(USE_INSTANCING)
vec4 worldPosition = modelMatrix * (instanceMatrix * vec4(transformed, 1.0));
#else
vec4 worldPosition = modelMatrix * vec4(transformed, 1.0);
#endif
#endif

//# batching_pars_vertex
// trefoil's batching needs nothing from a shader. These read the tables of a program that sets the defines itself.
#if defined(USE_BATCHING) || defined(USE_BATCHING_COLOR)
ivec2 tfInRows(int index, ivec2 size) { return ivec2(index % size.x, index / size.x); }
#define TF_ENTRY(table, index) texelFetch(table, tfInRows(index, textureSize(table, 0)), 0)
#endif
#ifdef USE_BATCHING
uniform highp sampler2D batchingTexture;
uniform highp usampler2D batchingIdTexture;
#ifndef GL_ANGLE_multi_draw
uniform int _gl_DrawID;
#define gl_DrawID _gl_DrawID
#endif
float getIndirectIndex(int draw) { return float(TF_ENTRY(batchingIdTexture, draw).x); }
mat4 getBatchingMatrix(float object) {
    mat4 placed;
    for (int column = 0; column < 4; column++) placed[column] = TF_ENTRY(batchingTexture, 4 * int(object) + column);
    return placed;
}
#endif
#ifdef USE_BATCHING_COLOR
uniform sampler2D batchingColorTexture;
vec4 getBatchingColor(float object) { return TF_ENTRY(batchingColorTexture, int(object)); }
#endif

//# batching_vertex
#ifdef USE_BATCHING
mat4 batchingMatrix = getBatchingMatrix(getIndirectIndex(gl_DrawID));
#endif

//# normal_pars_vertex
#ifndef FLAT_SHADED
varying vec3 vNormal;
#endif
#if !defined(FLAT_SHADED) && defined(USE_TANGENT)
varying vec3 vTangent;
varying vec3 vBitangent;
#endif

//# normal_pars_fragment
#include <normal_pars_vertex>

//# normal_vertex
#ifndef FLAT_SHADED
vNormal = normalize(transformedNormal);
#endif
#if !defined(FLAT_SHADED) && defined(USE_TANGENT)
vTangent = normalize(transformedTangent);
#ifdef FLIP_SIDED
vBitangent = tangent.w * normalize(cross(vTangent, vNormal));
#elif defined(TF_EACH_SIDE)
vBitangent = tangent.w * tfSide * normalize(cross(vNormal, vTangent));
#else
vBitangent = tangent.w * normalize(cross(vNormal, vTangent));
#endif
#endif

//# normal_fragment_begin
float faceDirection = float(gl_FrontFacing) * 2.0 - 1.0;
#if defined(FLAT_SHADED)
vec3 normal = normalize(cross(dFdx(vViewPosition), dFdy(vViewPosition)));
#elif defined(DOUBLE_SIDED)
vec3 normal = faceDirection * normalize(vNormal);
#else
vec3 normal = normalize(vNormal);
#endif
vec3 nonPerturbedNormal = normal;
#if defined(USE_NORMALMAP_TANGENTSPACE)
mat3 tbn = tfTangentFrame(-vViewPosition, normal, vNormalMapUv);
#elif defined(USE_ANISOTROPY) && defined(TF_RELIEF)
mat3 tbn = tfTangentFrame(-vViewPosition, normal, vUv);
#endif
#if defined(USE_CLEARCOAT_NORMALMAP) && defined(TF_RELIEF)
mat3 tbn2 = tfTangentFrame(-vViewPosition, normal, vClearcoatNormalMapUv);
#endif

//# color_pars_vertex
#if defined(USE_COLOR) || defined(USE_COLOR_ALPHA) || defined(USE_INSTANCING_COLOR)
varying vec4 vColor;
#endif

//# color_pars_fragment
#include <color_pars_vertex>

//# color_vertex
#if defined(USE_COLOR_ALPHA)
vColor = color;
#elif defined(USE_COLOR)
vColor = vec4(color, 1.0);
#elif defined(USE_INSTANCING_COLOR)
vColor = vec4(1.0);
#endif
#ifdef USE_INSTANCING_COLOR
vColor.rgb *= instanceColor.rgb;
#endif

//# color_fragment
#if defined(USE_COLOR) || defined(USE_COLOR_ALPHA) || defined(USE_INSTANCING_COLOR)
diffuseColor *= vColor;
#endif

//# uv_pars_fragment
#if defined(USE_UV) || defined(USE_ANISOTROPY)
varying vec2 vUv;
#endif
#include <map_varyings>

//# uv_pars_vertex
#include <uv_pars_fragment>
#include <map_transforms>

//# uv_vertex
#if defined(USE_UV) || defined(USE_ANISOTROPY)
vUv = uv;
#endif
#include <map_coordinates>

//# map_varyings for each map
#ifdef USE_$MAP
varying vec2 v$MapUv;
#endif
//# map_transforms for each map
#ifdef USE_$MAP
uniform mat3 $mapTransform;
#ifndef $MAP_UV
#define $MAP_UV uv
#endif
#endif
//# map_coordinates for each map
#if defined(USE_$MAP) && defined(TF_UNTURN_$MAP)
// The model's UVs were turned over for another picture's sake.
v$MapUv = vec2($mapTransform * vec3($MAP_UV.x, 1.0 - $MAP_UV.y, 1.0));
#elif defined(USE_$MAP)
v$MapUv = vec2($mapTransform * vec3($MAP_UV, 1.0));
#endif
