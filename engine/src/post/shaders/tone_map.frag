// Tone maps linear light, and encodes it for the screen.

uniform sampler2D tDiffuse;
uniform bool transparentBackground;
varying vec2 vUv;

// The largest half float. Infinity would make a NaN of most curves.
const float CEILING = 65504.0;

void main() {
    vec4 light = clamp(texelFetch(tDiffuse, ivec2(vUv * vec2(textureSize(tDiffuse, 0))), 0), 0.0, CEILING);
    float covered = 1.0;
    if (transparentBackground) {
        // Light that a pass has put where nothing is drawn needs some alpha to be seen.
        light.a = min(light.a > 0.0 ? light.a : max(light.r, max(light.g, light.b)), 1.0);
        covered = light.a;
    }
    vec3 color = light.rgb / max(covered, 1e-6);
#ifdef TONE_MAPPING
    color = toneMapping(color);
#endif
    if (transparentBackground) color = min(color, 1.0);
    gl_FragColor = vec4(sRGBTransferOETF(vec4(color, 1.0)).rgb * covered, light.a);
}
