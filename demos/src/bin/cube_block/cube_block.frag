in vec3 vColor;
in vec3 vNormal;
out vec4 color;

void main() {
    float light = 0.8 + 0.25 * dot(normalize(vNormal), vec3(-0.3, 0.7, 0.65));
    color = vec4(light * (0.12 + 0.88 * vColor), 1.0);
}
