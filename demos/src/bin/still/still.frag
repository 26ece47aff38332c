uniform vec2 uSeed; // -1..1 = -0.765, 0.16
uniform vec2 uResolution;

// Squares z and adds the seed, again and again. The colour tells how soon it flies off.
vec3 julia(vec2 pixel) {
    vec2 z = 2.15 * (pixel - 0.5 * uResolution) / min(uResolution.y, uResolution.x / 1.5);
    float steps = 0.0;
    for (; steps < 200.0 && dot(z, z) < 256.0; steps++) z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + uSeed;
    float late = max(steps + 2.0 - log2(log2(max(dot(z, z), 256.0))), 0.0) / 70.0;
    vec3 color = mix(vec3(0.02, 0.03, 0.1), vec3(0.1, 0.5, 0.7), smoothstep(0.0, 0.3, late));
    color = mix(color, vec3(1.0, 0.92, 0.7), smoothstep(0.2, 0.6, late));
    return mix(color, vec3(0.85, 0.25, 0.15), smoothstep(0.5, 1.3, late));
}

void main() {
    // A picture that is drawn once can afford nine samples a pixel.
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++) sum += julia(gl_FragCoord.xy + vec2(i % 3 - 1, i / 3 - 1) / 3.0);
    gl_FragColor = vec4(sum / 9.0, 1.0);
}
