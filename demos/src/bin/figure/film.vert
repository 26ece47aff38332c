attribute vec3 tint;

varying vec3 vTint, vNormal, vToEye;
varying vec2 vUv;

void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    vTint = tint;
    vNormal = normalMatrix * normal;
    vToEye = -seen.xyz;
    vUv = uv;
    gl_Position = projectionMatrix * seen;
}
