#include <lighting>
uniform vec3 uGlow;
uniform float uDistance;
varying vec2 vUv;
varying vec3 vNormal;

void main() {
    vec2 place = (vUv - 0.5) * 1.24;
    float chevron = 3.0 * (place.y - uDistance - 0.6 * abs(place.x));
    float stripe = smoothstep(-1.0, 1.0, (0.1 - abs(fract(chevron) - 0.5)) / fwidth(chevron));
    float rail = smoothstep(-1.0, 1.0, (length(place) - 0.59) / fwidth(length(place)));
    vec3 lit = lighting(mix(vec3(0.06, 0.07, 0.14), 0.6 * uGlow, stripe), normalize(vNormal));
    gl_FragColor = vec4(mix(lit, uGlow, rail), 1.0);
    #include <colorspace_fragment>
}
