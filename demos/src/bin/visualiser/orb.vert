#include <noise>
uniform sampler2D uSpectrum;
uniform float uTime;
varying float vLevel;
varying vec3 vNormal;

void main() {
    // Noise deals the bands out over the surface.
    vLevel = texture2D(uSpectrum, vec2(0.4 + 0.4 * simplexNoise(0.9 * normal + 0.2 * uTime), 0.5)).r;
    vNormal = normalMatrix * normal;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position + 0.16 * vLevel * normal, 1.0);
}
