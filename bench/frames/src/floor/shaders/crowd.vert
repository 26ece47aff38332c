// Each character is a row of `poses`: three texels for each joint, in the world, and then the weight of its morph.

uniform mat4 view, clip;
uniform highp sampler2D poses;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 joints;
layout(location = 3) in vec4 weights;
layout(location = 4) in vec3 morph;
out vec3 vNormal;

mat3x4 joint(float index) {
    ivec2 at = ivec2(3 * int(index), gl_InstanceID);
    return mat3x4(texelFetch(poses, at, 0), texelFetch(poses, at + ivec2(1, 0), 0), texelFetch(poses, at + ivec2(2, 0), 0));
}

void main() {
    mat3x4 skin = weights.x * joint(joints.x);
    if (weights.y > 0.0) skin += weights.y * joint(joints.y);
    if (weights.z > 0.0) skin += weights.z * joint(joints.z);
    if (weights.w > 0.0) skin += weights.w * joint(joints.w);
    vec3 shaped = position + morph * texelFetch(poses, ivec2(3 * JOINTS, gl_InstanceID), 0).x;
    vNormal = mat3(view) * (vec4(normal, 0.0) * skin);
    gl_Position = clip * vec4(vec4(shaped, 1.0) * skin, 1.0);
}
