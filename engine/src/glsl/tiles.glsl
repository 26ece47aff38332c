// Lookups in a texture that stands for the whole picture, and holds only this tile of it. Its size gives it away.
uniform highp vec2 trefoil_tile_corner;
uniform highp vec2 trefoil_tile_size;
uniform highp vec2 trefoil_whole_size;
uniform highp float trefoil_unknown;
bool trefoil_missed = false;

highp ivec2 trefoil_size(highp ivec2 size) {
    return vec2(size) == trefoil_tile_size ? ivec2(trefoil_whole_size) : size;
}

highp vec2 trefoil_from_corner(highp vec2 pixel) {
    highp vec2 at = clamp(pixel, vec2(0.5), trefoil_whole_size - 0.5) - trefoil_tile_corner;
    if (at != clamp(at, vec2(0.5), trefoil_tile_size - 0.5)) trefoil_missed = true;
    return at;
}

highp ivec2 trefoil_in_tile(highp ivec2 size, highp ivec2 texel) {
    return vec2(size) == trefoil_tile_size ? ivec2(trefoil_from_corner(vec2(texel) + 0.5)) : texel;
}

highp vec2 trefoil_in_tile(highp ivec2 size, highp vec2 uv) {
    return vec2(size) == trefoil_tile_size ? trefoil_from_corner(uv * trefoil_whole_size) / trefoil_tile_size : uv;
}

highp vec3 trefoil_in_tile(highp ivec2 size, highp vec3 projected) {
    return vec3(trefoil_in_tile(size, projected.xy / projected.z), 1.0);
}

highp vec4 trefoil_in_tile(highp ivec2 size, highp vec4 projected) {
    return vec4(trefoil_in_tile(size, projected.xy / projected.w), 0.0, 1.0);
}
