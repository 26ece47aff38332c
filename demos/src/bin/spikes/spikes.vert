attribute float aRandom;
uniform float uTime;
varying vec3 vPlace;

void main() {
    float island = 1.0 - smoothstep(0.2, 2.0, length(position.xy));
    float breath = 0.85 + 0.15 * sin(2.0 * uTime + 40.0 * aRandom);
    vPlace = vec3(position.xy, 1.2 * aRandom * aRandom * island * breath);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(vPlace, 1.0);
}
