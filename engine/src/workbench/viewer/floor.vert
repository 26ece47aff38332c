uniform mat4 toLight;

varying vec2 vPlace;
varying vec3 vFromLight;

void main() {
    vPlace = position.xy;
    vFromLight = 0.5 + 0.5 * (toLight * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
