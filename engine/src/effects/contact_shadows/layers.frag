// How much of a texel is covered by what is lower than each of four heights, a third of each other.
uniform highp sampler2D depths;

void main() {
    vec4 covered = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        float height = texelFetch(depths, 2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1), 0).r;
        covered += 1.0 - smoothstep(0.0, 1.0, height * vec4(27.0, 9.0, 3.0, 1.0));
    }
    gl_FragColor = 0.25 * covered;
}
