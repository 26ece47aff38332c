// Doubles a level with a tent filter. Blending mixes it into the level above or, last, it is added to the picture.

uniform sampler2D source;
uniform float amount;
varying vec2 vUv;

#ifdef LAST
uniform sampler2D tDiffuse;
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
    vec4 picture = texelFetch(tDiffuse, ivec2(gl_FragCoord.xy), 0);
    vec3 light = sRGBTransferEOTF(max(picture, 0.0)).rgb + glow * amount;
    gl_FragColor = sRGBTransferOETF(vec4(light, picture.a));
#else
    gl_FragColor = vec4(glow, amount);
#endif
}
