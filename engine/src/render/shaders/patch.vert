// Each point carries one texel of a moved object to its place in the table that is being drawn to.

// Four texels an object: its slot, and then its placement.
uniform highp usampler2D changes;
uniform vec2 size;
flat out highp uvec4 texel;

void main() {
    int first = gl_VertexID / 3 * 4, part = gl_VertexID % 3;
    ivec2 from = ivec2(first % 1536, first / 1536);
    int to = 3 * int(texelFetch(changes, from, 0).x) + part;
    texel = texelFetch(changes, from + ivec2(1 + part, 0), 0);
    gl_Position = vec4((vec2(to % 1536, to / 1536) + 0.5) / size * 2.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
