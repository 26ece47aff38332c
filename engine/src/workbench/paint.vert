attribute vec4 tint;
attribute vec4 clip;

varying vec2 vUv;
varying vec4 vTint;
// How far inside each side of its clip rectangle a pixel is.
varying vec4 vInside;

void main() {
    vUv = uv;
    vTint = tint;
    vInside = vec4(position.xy - clip.xy, clip.zw - position.xy);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
