// Follows `cubes.vert`, whose `main` it calls under another name.

#undef main
uniform mat4 toShadow;
out vec3 vEye, vShadow;

void main() {
    place_vertex();
#ifndef SHADOW_PASS
    vEye = -(view * vec4(worldPosition, 1.0)).xyz;
    vShadow = (toShadow * vec4(worldPosition + NORMAL_BIAS * worldNormal, 1.0)).xyz * 0.5 + 0.5;
#endif
}
