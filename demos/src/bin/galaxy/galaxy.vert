#include <common>
uniform float uSize; // 0..0.2 = 0.07
uniform float uTime;
uniform vec2 uResolution;
varying vec3 vColor;

void main() {
    float c = cos(0.08 * uTime), s = sin(0.08 * uTime);
    vec3 turned = vec3(c * position.x + s * position.z, position.y, c * position.z - s * position.x);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(turned, 1.0);

    // Most stars are faint dust, and a few are bright.
    float brightness = pow(rand(position.xz), 20.0);
    gl_PointSize = uSize * (3.0 - 2.2 * brightness) * uResolution.y / gl_Position.w;
    vColor = sqrt(color) * (0.035 + 0.6 * brightness * brightness);
}
