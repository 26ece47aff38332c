varying vec3 vColor;
varying vec3 vNormal;
varying vec2 vUv;

void main() {
    // Each corner is a corner of the RGB cube.
    vColor = 0.5 + 0.5 * sign(position);
    vNormal = normalMatrix * normal;
    vUv = uv;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
