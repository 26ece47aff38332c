//# pose_pars_vertex
// One texture holds the joints and morph weights of a whole scene, so that objects differ only in `poseOffset`:
// x is the texel of the first joint, y of the first weight.
#if !defined(TF_POSE) && (defined(USE_SKINNING) || defined(USE_MORPHTARGETS))
#define TF_POSE
uniform highp sampler2D poseTexture;
uniform highp vec2 poseOffset;

ivec2 tfPoseTexel(int index) {
    return ivec2(index & 2047, index >> 11);
}
#endif

//# skinning_pars_vertex
#include <pose_pars_vertex>
#if defined(USE_SKINNING) && !defined(TF_SKIN)
#define TF_SKIN
// Joints are stored in the mesh's own space, with the bind pose already in them.
const mat4 bindMatrix = mat4(1.0);
const mat4 bindMatrixInverse = mat4(1.0);

mat3x4 tfBoneRows(float joint) {
    int first = int(poseOffset.x) + 3 * int(joint);
    return mat3x4(
        texelFetch(poseTexture, tfPoseTexel(first), 0),
        texelFetch(poseTexture, tfPoseTexel(first + 1), 0),
        texelFetch(poseTexture, tfPoseTexel(first + 2), 0));
}

mat4 getBoneMatrix(float joint) {
    return transpose(mat4(tfBoneRows(joint)));
}

#ifdef TF_EIGHT_JOINTS
in vec4 skinIndex1;
in vec4 skinWeight1;

// The further four take their shares, and the first four divide what is left.
mat4 tfWithFurtherJoints(mat4 blend) {
    if (skinWeight1 == vec4(0.0)) return blend;
    mat3x4 rows = mat3x4(transpose(blend)) * (1.0 - dot(skinWeight1, vec4(1.0))) / max(dot(skinWeight, vec4(1.0)), 1e-6);
    for (int slot = 0; slot < 4; slot++) rows += skinWeight1[slot] * tfBoneRows(skinIndex1[slot]);
    return transpose(mat4(rows));
}
#else
#define tfWithFurtherJoints(blend) blend
#endif

// Most vertices follow only one or two joints.
mat4 tfSkin() {
    mat3x4 rows = skinWeight.x * tfBoneRows(skinIndex.x) + skinWeight.y * tfBoneRows(skinIndex.y);
    if (skinWeight.zw != vec2(0.0)) {
        rows += skinWeight.z * tfBoneRows(skinIndex.z) + skinWeight.w * tfBoneRows(skinIndex.w);
    }
    return tfWithFurtherJoints(transpose(mat4(rows)));
}

mat4 tfBlendBones(mat4 x, mat4 y, mat4 z, mat4 w) {
    mat4 blend = skinWeight.x * x + skinWeight.y * y + skinWeight.z * z + skinWeight.w * w;
    blend[3].w = 1.0;
    return tfWithFurtherJoints(blend);
}
#endif

//# skinbase_vertex
#ifdef USE_SKINNING
mat4 boneMatX = getBoneMatrix(skinIndex.x), boneMatY = getBoneMatrix(skinIndex.y),
     boneMatZ = getBoneMatrix(skinIndex.z), boneMatW = getBoneMatrix(skinIndex.w);
#endif

//# skinning_vertex
#ifdef USE_SKINNING
vec4 skinVertex = vec4(transformed, 1.0);
vec4 skinned = tfBlendBones(boneMatX, boneMatY, boneMatZ, boneMatW) * skinVertex;
transformed = skinned.xyz;
#endif

//# skinnormal_vertex
#ifdef USE_SKINNING
mat4 skinMatrix = tfBlendBones(boneMatX, boneMatY, boneMatZ, boneMatW);
objectNormal = mat3(skinMatrix) * objectNormal;
#ifdef USE_TANGENT
objectTangent = mat3(skinMatrix) * objectTangent;
#endif
#endif

//# morphtarget_pars_vertex
#include <pose_pars_vertex>
#if defined(USE_MORPHTARGETS) && !defined(TF_MORPH)
#define TF_MORPH
uniform highp sampler2D morphTargetsTexture;
// Every target is stored as a change from the base shape.
const float morphTargetBaseInfluence = 1.0;

// `part` is 0 for the position, 1 for the normal, 2 for the colour and 3 for the tangent.
vec4 getMorph(int vertex, int target, int part) {
    int index = (vertex * MORPHTARGETS_COUNT + target) * MORPHTARGETS_TEXTURE_STRIDE + part;
    int width = textureSize(morphTargetsTexture, 0).x;
    return texelFetch(morphTargetsTexture, ivec2(index % width, index / width), 0);
}

float getMorphWeight(int target) {
    return texelFetch(poseTexture, tfPoseTexel(int(poseOffset.y) + target), 0).x;
}

float[MORPHTARGETS_COUNT] tfMorphWeights() {
    float weights[MORPHTARGETS_COUNT];
    for (int target = 0; target < MORPHTARGETS_COUNT; target++) weights[target] = getMorphWeight(target);
    return weights;
}
#define morphTargetInfluences tfMorphWeights()

vec4 tfMorph(int part) {
    vec4 change = vec4(0.0);
    for (int target = 0; target < MORPHTARGETS_COUNT; target++) {
        float weight = getMorphWeight(target);
        if (weight != 0.0) change += weight * getMorph(gl_VertexID, target, part);
    }
    return change;
}
#endif

//# morphinstance_vertex
// The instances of a mesh share its morph weights.

//# morphtarget_vertex
#ifdef USE_MORPHTARGETS
transformed += tfMorph(0).xyz;
#endif

//# morphnormal_vertex
#ifdef USE_MORPHNORMALS
objectNormal += tfMorph(1).xyz;
#endif
#if defined(USE_MORPHTANGENTS) && defined(USE_TANGENT)
objectTangent += tfMorph(3).xyz;
#endif

//# morphcolor_vertex
#if defined(USE_MORPHCOLORS) && defined(USE_COLOR_ALPHA)
vColor += tfMorph(2);
#elif defined(USE_MORPHCOLORS) && defined(USE_COLOR)
vColor.rgb += tfMorph(2).rgb;
#endif
