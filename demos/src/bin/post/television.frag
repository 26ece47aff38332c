uniform sampler2D tDiffuse; // the picture so far
varying vec2 vUv;

void main() {
    // A bulging tube, whose three colours part toward its edge.
    vec2 p = vUv - 0.5;
    p *= 1.0 + 0.25 * dot(p, p);
    vec3 color = vec3(
        texture2D(tDiffuse, 0.5 + 1.008 * p).r,
        texture2D(tDiffuse, 0.5 + p).g,
        texture2D(tDiffuse, 0.5 + 0.992 * p).b
    );
    float lines = 0.92 + 0.12 * sin(500.0 * p.y);
    vec2 inside = 1.0 - smoothstep(0.46, 0.51, abs(p));
    gl_FragColor = vec4((color + vec3(0.02, 0.02, 0.06)) * lines * inside.x * inside.y, 1.0);
}
