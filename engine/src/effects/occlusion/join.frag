// Takes the mean of the sixteen walks around a pixel, as far as they are on its own surface.

uniform sampler2D openness;

void main() {
    ivec2 pixel = thisPixel();
    gl_FragColor = vec4(1.0);
    if (!hasSurface(pixel)) return;
    vec3 point = pointAt(pixel), normal = normalAt(pixel);
    float slack = 3.0 * pixelHeight(pixel, fetch(depths, pixel).r) + 2.0 * grainAt(pixel);
    vec2 sum = 1e-3 * vec2(fetch(openness, pixel).r, 1.0);
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            ivec2 other = pixel + ivec2(x, y);
            if (!isInside(other) || !hasSurface(other)) continue;
            // The pixels two away on either side took the same walk, so they share its weight.
            float weight = (abs(x) == 2 ? 0.5 : 1.0) * (abs(y) == 2 ? 0.5 : 1.0);
            weight *= 1.0 - smoothstep(0.5, 1.0, abs(dot(pointAt(other) - point, normal)) / slack);
            weight *= smoothstep(0.3, 0.7, dot(normalAt(other), normal));
            sum += weight * vec2(fetch(openness, other).r, 1.0);
        }
    }
    gl_FragColor = vec4(sum.x / sum.y);
}
