// Halves the picture with the 13-tap filter of Jimenez, "Next Generation Post Processing in Call of Duty" (2014),
// which keeps small bright things from flickering as they move. The first step also picks out what is bright.

uniform sampler2D source;
varying vec2 vUv;

#ifdef FIRST
uniform float threshold;

// Above this one highlight would flood the picture.
const float CEILING = 64.0;

vec3 light(vec3 stored) {
    // One NaN would spread over the whole picture.
    if (any(isnan(stored))) return vec3(0.0);
#ifdef LINEAR_OUTPUT
    vec3 color = clamp(stored, 0.0, CEILING);
#else
    vec3 color = min(sRGBTransferEOTF(vec4(max(stored, 0.0), 1.0)).rgb, CEILING);
#endif
    float peak = max(color.r, max(color.g, color.b));
    return color * smoothstep(threshold, threshold + 0.25, peak);
}
#else
vec3 light(vec3 color) {
    return color;
}
#endif

vec3 tap(float x, float y) {
    return light(texture2D(source, vUv + vec2(x, y) / vec2(textureSize(source, 0))).rgb);
}

void main() {
    vec3 inner = tap(0.0, 0.0) + tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
    vec3 sides = tap(-2.0, 0.0) + tap(2.0, 0.0) + tap(0.0, -2.0) + tap(0.0, 2.0);
    vec3 corners = tap(-2.0, -2.0) + tap(2.0, -2.0) + tap(-2.0, 2.0) + tap(2.0, 2.0);
    gl_FragColor = vec4(inner / 8.0 + sides / 16.0 + corners / 32.0, 1.0);
}
