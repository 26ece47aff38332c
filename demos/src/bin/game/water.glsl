#include <noise>
uniform sampler2D tDiffuse;
uniform mat4 textureMatrix;
uniform vec3 uFeet[2];
uniform float uTime;

void surface(inout Surface s) {
    vec2 place = s.worldPosition.xz;
    float swell = simplexNoise(vec3(place * vec2(0.9, 3.2), 0.5 * uTime));
    for (int i = 0; i < 2; i++) {
        float far = distance(place, uFeet[i].xz);
        swell += 2.5 * sin(22.0 * far - 4.0 * uTime) * exp(-2.0 * far);
    }
    vec4 at = textureMatrix * vec4(s.localPosition, 1.0);
    vec2 uv = at.xy / at.w + swell * vec2(0.012, 0.03) / (2.0 + length(s.position));
    vec3 seen = vec3(0.0);
    for (float tap = -3.0; tap <= 3.0; tap++) seen += textureLod(tDiffuse, uv + vec2(0.0, 0.0015 * tap), 0.5).rgb / 7.0;
    s.emissive = seen * mix(0.3, 0.85, pow(1.0 - abs(dot(s.normal, s.viewDirection)), 3.0));
    s.color = vec3(0.02, 0.025, 0.03) * (1.0 + 0.4 * swell);
}
