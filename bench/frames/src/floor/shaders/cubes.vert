// Each way of telling a vertex where its object is. A rotation is a quaternion.

uniform mat4 view, clip;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
out vec3 vNormal;

#ifdef INSTANCED
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec4 place;
layout(location = 4) in vec4 tint;
#endif
#ifdef BUNDLED
layout(location = 2) in float copy;
uniform highp sampler2D rotations, places, tints;
#endif
#ifdef TINTED
flat out vec3 vTint;
#endif

vec3 worldPosition, worldNormal;

vec3 turn(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

void main() {
#ifdef BUNDLED
    int object = gl_InstanceID * BUNDLE + int(copy);
    ivec2 at = ivec2(object & 1023, object >> 10);
    vec4 rotation = texelFetch(rotations, at, 0), place = texelFetch(places, at, 0), tint = texelFetch(tints, at, 0);
#endif
#ifdef TINTED
    vTint = tint.rgb;
#endif
#ifdef MERGED
    worldPosition = position;
    worldNormal = normal;
#else
    worldPosition = turn(rotation, position) * place.w + place.xyz;
    worldNormal = turn(rotation, normal);
#endif
    vNormal = mat3(view) * worldNormal;
    gl_Position = clip * vec4(worldPosition, 1.0);
}
