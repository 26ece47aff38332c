#include <noise>
varying vec3 vView;
varying float vHeight;

void main() {
    vHeight = fbm(0.9 * position + 4.0, 3);
    vec4 view = modelViewMatrix * vec4(position * (1.0 + 0.22 * max(vHeight, 0.0)), 1.0);
    vView = view.xyz;
    gl_Position = projectionMatrix * view;
}
