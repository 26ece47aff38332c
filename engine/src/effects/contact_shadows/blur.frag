// A Gaussian one way, as wide for each layer as that is high.
uniform sampler2D layers;
uniform vec2 way;
// The highest layer's sigma, in texels.
uniform float spread;
varying vec2 vUv;

void main() {
    vec4 sigma = max(min(spread, 64.0) / vec4(27.0, 9.0, 3.0, 1.0), 0.7);
    vec2 texel = way / vec2(textureSize(layers, 0));
    vec4 sum = textureLod(layers, vUv, 0.0), total = vec4(1.0);
    // A lookup between two texels reads both.
    for (float away = 1.5; away < 2.5 * sigma.a; away += 2.0) {
        vec4 weight = 2.0 * exp(-0.5 * away * away / (sigma * sigma));
        sum += weight * (textureLod(layers, vUv + away * texel, 0.0) + textureLod(layers, vUv - away * texel, 0.0));
        total += 2.0 * weight;
    }
    gl_FragColor = sum / total;
}
