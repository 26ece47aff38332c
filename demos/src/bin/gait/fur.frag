#include <lighting>
uniform sampler2D map; // the model's own
uniform vec3 uGlow;
varying vec2 vUv;
varying vec3 vNormal;

void main() {
    vec3 normal = normalize(vNormal);
    float rim = 1.0 - smoothstep(0.05, 0.45, dot(normal, normalize(-getViewPosition())));
    vec3 lit = lighting(texture2D(map, vUv).rgb, normal, 0.6, 0.0);
    gl_FragColor = vec4(mix(lit, uGlow, 0.75 * rim), 1.0);
    #include <colorspace_fragment>
}
