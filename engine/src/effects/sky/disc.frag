uniform vec3 color;
varying vec2 vPlace;
varying float vHeight;

void main() {
    float away = length(vPlace);
    float disc = 1.0 - smoothstep(0.14, 0.15 + fwidth(away), away);
    float glare = pow(max(1.0 - away, 0.0), 4.0);
    gl_FragColor = vec4(20.0 * color, (disc + (1.0 - disc) * 0.02 * glare) * smoothstep(-0.002, 0.002, vHeight));
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
