// Doubles a level with a tent filter. Blending mixes it into the level above or, last, it is added to the picture.

uniform sampler2D source;
uniform float amount;
varying vec2 vUv;

#ifdef LAST
uniform sampler2D tDiffuse;
uniform bool transparentBackground;

float peak(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

vec4 withGlow(vec4 picture, vec3 glow) {
    // Where nothing is drawn, a glow is a veil that is as opaque as it is bright on the screen.
    float brightness = clamp(peak(glow), 1e-6, 1.0);
    float veil = sRGBTransferOETF(vec4(brightness)).r;
    float covered = clamp(picture.a, 0.0, 1.0);
    float alpha = transparentBackground ? mix(veil, 1.0, covered) : picture.a;
#ifdef LINEAR_OUTPUT
    return vec4(picture.rgb + glow * (transparentBackground ? mix(veil / brightness, 1.0, covered) : 1.0), alpha);
#else
    vec4 shown = sRGBTransferOETF(vec4(sRGBTransferEOTF(max(picture, 0.0)).rgb + glow, alpha));
    if (transparentBackground) shown.a = clamp(peak(shown.rgb), alpha, 1.0);
    return shown;
#endif
}
#endif

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec3 glow = vec3(0.0);
    for (float y = -1.0; y <= 1.0; y++) {
        for (float x = -1.0; x <= 1.0; x++) {
            glow += texture2D(source, vUv + vec2(x, y) * texel).rgb * (2.0 - abs(x)) * (2.0 - abs(y)) / 16.0;
        }
    }
#ifdef LAST
    gl_FragColor = withGlow(texelFetch(tDiffuse, ivec2(vUv * vec2(textureSize(tDiffuse, 0))), 0), glow * amount);
#else
    gl_FragColor = vec4(glow, amount);
#endif
}
