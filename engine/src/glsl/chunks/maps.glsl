//# map_pars_fragment
#ifdef USE_MAP
uniform sampler2D map;
#endif

//# map_fragment
#ifdef USE_MAP
vec4 sampledDiffuseColor = texture(map, vMapUv);
#ifdef TF_PREMULTIPLIED_SRGB
sampledDiffuseColor.rgb = sRGBTransferOETF(sampledDiffuseColor).rgb / max(sampledDiffuseColor.a, 1e-4);
sampledDiffuseColor = sRGBTransferEOTF(sampledDiffuseColor);
#elif defined(PREMULTIPLIED_MAP) || defined(TF_PREMULTIPLIED_LINEAR)
sampledDiffuseColor.rgb /= max(sampledDiffuseColor.a, 1e-4);
#endif
diffuseColor *= sampledDiffuseColor;
#endif

//# alphamap_pars_fragment
#ifdef USE_ALPHAMAP
uniform sampler2D alphaMap;
#endif

//# alphamap_fragment
#ifdef USE_ALPHAMAP
diffuseColor.a *= texture(alphaMap, vAlphaMapUv).g;
#endif

//# emissivemap_pars_fragment
#ifdef USE_EMISSIVEMAP
uniform sampler2D emissiveMap;
#endif

//# emissivemap_fragment
#ifdef USE_EMISSIVEMAP
vec4 emissiveColor = texture(emissiveMap, vEmissiveMapUv);
totalEmissiveRadiance *= emissiveColor.rgb;
#endif

//# specularmap_pars_fragment
#ifdef USE_SPECULARMAP
uniform sampler2D specularMap;
#endif

//# specularmap_fragment
float specularStrength = 1.0;
#ifdef USE_SPECULARMAP
vec4 texelSpecular = texture(specularMap, vSpecularMapUv);
specularStrength = texelSpecular.r;
#endif

//# roughnessmap_pars_fragment
#ifdef USE_ROUGHNESSMAP
uniform sampler2D roughnessMap;
#endif

//# roughnessmap_fragment
float roughnessFactor = roughness;
#ifdef USE_ROUGHNESSMAP
vec4 texelRoughness = texture(roughnessMap, vRoughnessMapUv);
roughnessFactor *= texelRoughness.g;
#endif

//# metalnessmap_pars_fragment
#ifdef USE_METALNESSMAP
uniform sampler2D metalnessMap;
#endif

//# metalnessmap_fragment
float metalnessFactor = metalness;
#ifdef USE_METALNESSMAP
vec4 texelMetalness = texture(metalnessMap, vMetalnessMapUv);
metalnessFactor *= texelMetalness.b;
#endif

//# aomap_pars_fragment
#ifdef USE_AOMAP
uniform sampler2D aoMap;
uniform float aoMapIntensity;
#endif

//# aomap_fragment
#ifdef USE_AOMAP
float ambientOcclusion = mix(1.0, texture(aoMap, vAoMapUv).r, aoMapIntensity);
#ifdef RE_IndirectSpecular
if (ambientOcclusion < 1.0) {
    float tfGloss = tfGlossOcclusion(ambientOcclusion, tfCosine(geometryNormal, geometryViewDir), material.roughness);
    reflectedLight.indirectDiffuse *= tfInterreflected(ambientOcclusion, material.diffuseContribution);
    reflectedLight.indirectSpecular *= tfInterreflected(tfGloss, material.specularColorBlended);
    sheenSpecularIndirect *= ambientOcclusion;
#ifdef USE_CLEARCOAT
    clearcoatSpecularIndirect *=
        tfGlossOcclusion(ambientOcclusion, tfCosine(clearcoatNormal, geometryViewDir), material.clearcoatRoughness);
#endif
}
#else
reflectedLight.indirectDiffuse *= ambientOcclusion;
#endif
#endif

//# lightmap_pars_fragment
#ifdef USE_LIGHTMAP
uniform sampler2D lightMap;
uniform float lightMapIntensity;
#endif

//# displacementmap_pars_vertex
#ifdef USE_DISPLACEMENTMAP
uniform sampler2D displacementMap;
uniform float displacementScale;
uniform float displacementBias;
#endif

//# displacementmap_vertex
#ifdef USE_DISPLACEMENTMAP
transformed += (displacementBias + displacementScale * texture(displacementMap, vDisplacementMapUv).r)
    * normalize(objectNormal);
#endif

//# alphatest_pars_fragment
#ifdef USE_ALPHATEST
uniform float alphaTest;
#endif

//# alphatest_fragment
#if defined(USE_ALPHATEST) && defined(ALPHA_TO_COVERAGE) && !defined(SHADOW_PASS)
// The edge is spread over one pixel, for the samples to share.
diffuseColor.a = smoothstep(0.0, max(fwidth(diffuseColor.a), 1e-6), diffuseColor.a - alphaTest);
if (diffuseColor.a <= 0.0) discard;
#elif defined(USE_ALPHATEST)
if (diffuseColor.a < alphaTest) discard;
#endif
#ifdef TF_CUT_SHADOW
// A shadow has no samples to share.
if (diffuseColor.a < 0.5) discard;
#endif

//# alphahash_pars_fragment
#ifdef USE_ALPHAHASH
// A threshold that sticks to the surface, in cells of about a pixel (after Wyman and McGuire, 2017).
float getAlphaHashThreshold(vec3 point) {
    float cell = exp2(ceil(log2(max(max(length(dFdx(point)), length(dFdy(point))), 1e-9))) - 1.0);
    uvec3 index = uvec3(ivec3(floor(point / cell)));
    uint bits = (index.x * 0x8da6b343u) ^ (index.y * 0xd8163841u) ^ (index.z * 0xcb1ab31fu);
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return (float((bits ^ (bits >> 13)) >> 16) + 0.5) / 65536.0;
}
#ifndef TF_LEAN
// The hashes of that paper.
const float ALPHA_HASH_SCALE = 0.05;
float hash2D(vec2 p) { return fract(1e4 * sin(dot(p, vec2(17.0, 0.1))) * (0.1 + abs(sin(dot(p, vec2(1.0, 13.0)))))); }
float hash3D(vec3 p) { return hash2D(vec2(hash2D(p.xy), p.z)); }
#endif
#endif

//# alphahash_fragment
#ifdef USE_ALPHAHASH
if (diffuseColor.a < getAlphaHashThreshold(vPosition)) discard;
#endif

//# map_particle_pars_fragment
#include <map_pars_fragment>
#include <alphamap_pars_fragment>
#if defined(TF_PATCHED) && defined(USE_MAP)
#define TF_PARTICLE_UV vMapUv
#elif defined(TF_PATCHED)
#define TF_PARTICLE_UV vAlphaMapUv
#elif defined(USE_POINTS_UV)
varying vec2 vUv;
#define TF_PARTICLE_UV vUv
#elif defined(USE_MAP) || defined(USE_ALPHAMAP)
uniform mat3 uvTransform;
#define TF_PARTICLE_UV vec2(uvTransform * vec3(gl_PointCoord.x, 1.0 - gl_PointCoord.y, 1.0))
#endif

//# map_particle_fragment
#ifdef USE_MAP
diffuseColor *= texture(map, TF_PARTICLE_UV);
#endif
#ifdef USE_ALPHAMAP
diffuseColor.a *= texture(alphaMap, TF_PARTICLE_UV).g;
#endif

//# point_uvs
#if defined(POINTS) && !defined(HAS_UV)
// Points without UVs each show the whole of their maps.
#define TF_ON_POINT(transform) vec2(transform * vec3(gl_PointCoord.x, 1.0 - gl_PointCoord.y, 1.0))
#ifdef USE_MAP
uniform mat3 mapTransform;
#define vMapUv TF_ON_POINT(mapTransform)
#endif
#ifdef USE_ALPHAMAP
uniform mat3 alphaMapTransform;
#define vAlphaMapUv TF_ON_POINT(alphaMapTransform)
#endif
#endif

//# gradientmap_pars_fragment
#ifdef USE_GRADIENTMAP
uniform sampler2D gradientMap;
#endif
vec3 getGradientIrradiance(vec3 facing, vec3 toLight) {
    float ramp = 0.5 + 0.5 * dot(facing, toLight);
#ifdef USE_GRADIENTMAP
    return textureLod(gradientMap, vec2(ramp, 0.0), 0.0).rrr;
#else
    float edge = max(0.5 * fwidth(ramp), 1e-6);
    return vec3(0.7 + 0.3 * smoothstep(-edge, edge, ramp - 0.7));
#endif
}

//# bumpmap_pars_fragment
#ifdef USE_BUMPMAP
uniform sampler2D bumpMap;
uniform float bumpScale;

// How much the height rises toward the next pixel across and the next pixel up.
vec2 dHdxy_fwd() {
    vec2 at = vBumpMapUv;
    vec2 next = vec2(texture(bumpMap, at + dFdx(at)).r, texture(bumpMap, at + dFdy(at)).r);
    return bumpScale * (next - texture(bumpMap, at).r);
}

// Mikkelsen's surface gradient (2010), over unit steps so that the look does not change with distance.
vec3 perturbNormalArb(vec3 point, vec3 facing, vec2 rise, float side) {
    vec3 across = normalize(dFdx(point));
    vec3 up = normalize(dFdy(point));
    float area = side * dot(facing, cross(across, up));
    return normalize(abs(area) * facing - sign(area) * cross(rise.x * up - rise.y * across, facing));
}
#endif

//# normalmap_pars_fragment
#ifdef USE_NORMALMAP
uniform sampler2D normalMap;
uniform vec2 normalScale;
#endif
#ifdef USE_NORMALMAP_OBJECTSPACE
uniform mat3 normalMatrix;
#endif
// A built-in material that shows its back also turns its bumps over.
#if defined(BUILT_IN_MATERIAL) && defined(FLIP_SIDED)
#define TF_RELIEF -1.0
#elif defined(BUILT_IN_MATERIAL) && defined(TF_EACH_SIDE)
#define TF_RELIEF tfSide
#else
#define TF_RELIEF 1.0
#endif

#if defined(USE_NORMALMAP_TANGENTSPACE) || defined(USE_CLEARCOAT_NORMALMAP) || defined(USE_ANISOTROPY)
// The directions in which the texture coordinates grow, from their change between pixels (Schueler, 2013).
mat3 getTangentFrame(vec3 point, vec3 facing, vec2 at) {
    mat2x3 edges = mat2x3(cross(dFdy(point), facing), cross(facing, dFdx(point)));
    mat2x3 axes = edges * transpose(mat2(dFdx(at), dFdy(at)));
    float longest = max(length(axes[0]), length(axes[1]));
    if (longest > 0.0) axes /= longest;
    return mat3(axes[0], axes[1], facing);
}

mat3 tfTangentFrame(vec3 point, vec3 facing, vec2 at) {
#if defined(TF_MADE_TANGENTS) && !defined(USE_ANISOTROPY)
    // glTF's v points down the picture, and a normal map's green points up.
    mat3 frame = getTangentFrame(point, facing, at * vec2(1.0, -1.0));
#elif defined(USE_TANGENT) && !defined(FLAT_SHADED)
    mat3 frame = mat3(normalize(vTangent), normalize(vBitangent), facing);
#else
    mat3 frame = getTangentFrame(point, facing, at);
#endif
#ifdef DOUBLE_SIDED
    if (!gl_FrontFacing) frame = mat3(-frame[0], -frame[1], facing);
#endif
    return frame;
}
#endif

//# normal_fragment_maps
#if defined(USE_NORMALMAP_OBJECTSPACE)
normal = normalize(normalMatrix * (2.0 * texture(normalMap, vNormalMapUv).xyz - 1.0));
#if defined(FLIP_SIDED)
normal *= -1.0;
#elif defined(TF_EACH_SIDE)
normal *= tfSide;
#elif defined(DOUBLE_SIDED)
normal *= faceDirection;
#endif
#elif defined(USE_NORMALMAP_TANGENTSPACE)
vec3 mapN = (2.0 * texture(normalMap, vNormalMapUv).xyz - 1.0) * vec3(TF_RELIEF * normalScale, 1.0);
normal = normalize(tbn * mapN);
#elif defined(USE_BUMPMAP) && defined(TF_RELIEF)
normal = perturbNormalArb(-vViewPosition, normal, TF_RELIEF * dHdxy_fwd(), faceDirection);
#elif defined(USE_BUMPMAP)
normal = perturbNormalArb(-vViewPosition, normal, dHdxy_fwd(), faceDirection);
#endif

//# envmap_common_pars_fragment
#if defined(USE_ENVMAP) && !defined(TF_ENVMAP)
#define TF_ENVMAP
uniform float envMapIntensity;
uniform mat3 envMapRotation;
#ifdef ENVMAP_TYPE_EQUIRECT
uniform sampler2D envMap;
#else
uniform samplerCube envMap;
#endif
#ifdef ENVMAP_TYPE_PMREM
// The level of a prefiltered cube that has this roughness. ENVMAP_MAX_LOD is the roughest.
float roughnessToMip(float rough) {
    float gloss = 1.0 - clamp(rough, 0.0, 1.0);
    return ENVMAP_MAX_LOD * (1.0 - gloss * gloss);
}
#endif
#endif

//# envmap_pars_vertex
#if defined(USE_BUMPMAP) || defined(USE_NORMALMAP) || defined(PHONG) || defined(LAMBERT)
#define ENV_WORLDPOS
#endif
#ifdef USE_ENVMAP
uniform float refractionRatio;
#ifdef ENV_WORLDPOS
varying vec3 vWorldPosition;
#else
varying vec3 vReflect;
#endif
// Where the line of sight goes on from a point in the world, whose normal is given in view space.
vec3 tfBounce(vec3 point, vec3 facing) {
    vec3 sight = isOrthographic ? vec3(0.0, 0.0, -1.0) * mat3(viewMatrix) : point - cameraPosition;
    facing = normalize(facing * mat3(viewMatrix));
#ifdef ENVMAP_MODE_REFRACTION
    return refract(normalize(sight), facing, refractionRatio);
#else
    return reflect(normalize(sight), facing);
#endif
}
#endif

//# envmap_vertex
#if defined(USE_ENVMAP) && defined(ENV_WORLDPOS)
vWorldPosition = worldPosition.xyz;
#elif defined(USE_ENVMAP)
vReflect = tfBounce(worldPosition.xyz, transformedNormal);
#endif

//# envmap_pars_fragment
#include <envmap_pars_vertex>
#include <envmap_common_pars_fragment>
#ifdef USE_ENVMAP
uniform float reflectivity;
vec4 tfMirror(vec3 sight) {
    sight = normalize(sight * envMapRotation);
#ifdef ENVMAP_TYPE_EQUIRECT
    vec2 angles = vec2(0.5 * atan(sight.z, sight.x), asin(clamp(sight.y, -1.0, 1.0)));
    return textureLod(envMap, 0.5 + angles / 3.14159265, 0.0);
#else
    // A cube map's faces are laid out for a left-handed world.
    return texture(envMap, sight * vec3(-1.0, 1.0, 1.0));
#endif
}
#endif

//# envmap_fragment
#ifdef USE_ENVMAP
#ifdef ENV_WORLDPOS
vec3 reflectVec = tfBounce(vWorldPosition, normal);
#else
vec3 reflectVec = vReflect;
#endif
vec4 envColor = tfMirror(reflectVec);
#if defined(ENVMAP_BLENDING_ADD)
outgoingLight += specularStrength * reflectivity * envColor.rgb;
#elif defined(ENVMAP_BLENDING_MIX)
outgoingLight = mix(outgoingLight, envColor.rgb, specularStrength * reflectivity);
#else
outgoingLight *= mix(vec3(1.0), envColor.rgb, specularStrength * reflectivity);
#endif
#endif
