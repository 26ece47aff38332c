// `normal.frag`, with three-d's names.

uniform mat4 view;
uniform vec3 tint;
in vec3 nor;
in vec4 col;
layout(location = 0) out vec4 outColor;

void main() {
    outColor = vec4(tint * col.rgb * (normalize(mat3(view) * nor) * 0.5 + 0.5), 1.0);
}
