uniform float uTime;
uniform float ripple; // 0..0.1

varying vec3 vNormal;
varying vec2 vUv;

void main() {
    vUv = uv;
    vNormal = normalMatrix * normal;
    // In the world every shape and model here is about 2 across, whatever its own units.
    vec4 world = modelMatrix * vec4(position, 1.0);
    world.xz *= 1.0 + ripple * sin(9.0 * world.y + 2.0 * uTime);
    gl_Position = projectionMatrix * viewMatrix * world;
}
