in vec3 vNormal;
out vec4 color;
#ifdef TINTED
flat in vec3 vTint;
#else
const vec3 vTint = vec3(1.0);
#endif

void main() {
    color = vec4(vTint * (normalize(vNormal) * 0.5 + 0.5), 1.0);
}
