// One of the engine's textures in a widget, as its file shows it, over a chequer that tells where it is clear.

uniform sampler2D map;

varying vec2 vUv;
varying vec4 vTint;
varying vec4 vInside;

void main() {
    vec4 texel = texture2D(map, vUv);
#ifdef IS_DECODED
    texel = sRGBTransferOETF(texel);
#endif
    vec2 square = floor(gl_FragCoord.xy / 6.0);
    gl_FragColor = vTint * vec4(mix(vec3(0.3 + 0.15 * mod(square.x + square.y, 2.0)), texel.rgb, texel.a), 1.0);
    if (any(lessThan(vInside, vec4(0.0)))) discard;
}
