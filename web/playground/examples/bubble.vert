varying vec3 vNormal;
varying vec3 vToEye;

void main() {
    vec4 view = modelViewMatrix * vec4(position, 1.0);
    vNormal = normalMatrix * normal;
    vToEye = -view.xyz;
    gl_Position = projectionMatrix * view;
}
