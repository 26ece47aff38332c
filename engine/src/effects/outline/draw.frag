// The nearest of each row's nearest is the nearest of all. The line covers what is within `width` of that.

uniform sampler2D mask;
uniform sampler2D rows;
uniform int reach;
uniform float width;
uniform vec3 color;
uniform float hidden;

void main() {
    ivec2 pixel = thisPixel();
    float line = 0.0;
    for (int y = -reach; y <= reach; y++) {
        vec4 row = fetch(rows, pixel + ivec2(0, y));
        float far = length(vec2(round(255.0 * row.r), y)) - row.g;
        if (row.g > 0.0) line = max(line, clamp(width - far, 0.0, 1.0) * mix(hidden, 1.0, row.b));
    }
    // At the objects' own edge the picture has some background, which would show between them and the line.
    float covered = fetch(mask, pixel).a;
    line *= 1.0 - covered * covered;
    gl_FragColor = mix(fetch(tDiffuse, pixel), linearToOutputTexel(vec4(color, 1.0)), line);
}
