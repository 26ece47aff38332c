#include <fog_pars_fragment>
uniform sampler2D layers;
uniform vec3 color;
uniform float opacity;
varying vec2 vUv;

void main() {
    // The layers were seen from below.
    vec4 covered = textureLod(layers, vec2(vUv.x, 1.0 - vUv.y), 0.0);
    vec2 inside = smoothstep(0.0, 0.15, 0.5 - abs(vUv - 0.5));
    // Each layer takes half of the light that the others leave.
    vec4 left = 1.0 - 0.5 * covered;
    float dark = (1.0 - left.r * left.g * left.b * left.a) / 0.9375;
    gl_FragColor = vec4(color, opacity * inside.x * inside.y * dark);
    #include <colorspace_fragment>
    #include <fog_fragment>
}
