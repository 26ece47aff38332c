#include <lighting>
#include <noise>
uniform vec3 uGlaze; // #0f5f78
varying vec3 vPlace;
varying vec3 vNormal;

void main() {
    // A cloudy glaze, broken along the borders of cells and mended with gold.
    vec2 cells = cellularNoise(2.6 * vPlace + 0.15 * simplexNoise(4.0 * vPlace));
    float gold = 1.0 - smoothstep(0.025, 0.045, cells.y - cells.x);
    vec3 color = mix(uGlaze * (1.0 + 0.7 * fbm(vPlace * vec3(7.0, 1.5, 7.0), 3)), vec3(1.0, 0.66, 0.2), gold);

    vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
    gl_FragColor = vec4(lighting(color, normal, mix(0.22, 0.45, gold), 0.5 * gold), 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
