uniform float uTime;
uniform float ripple; // 0..0.1

varying vec3 vNormal;
varying vec2 vUv;

void main() {
    vUv = uv;
    vNormal = normalMatrix * normal;
    vec3 moved = position + normal * ripple * sin(9.0 * position.y + 2.0 * uTime);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(moved, 1.0);
}
