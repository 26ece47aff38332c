varying vec3 vWorld;
varying vec3 vNormal;

void main() {
    vWorld = (modelMatrix * vec4(position, 1.0)).xyz;
    vNormal = mat3(modelMatrix) * normal;
    gl_Position = projectionMatrix * viewMatrix * vec4(vWorld, 1.0);
}
