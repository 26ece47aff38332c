#include "lib/tint.glsl"

void main() {
    gl_FragColor = vec4(tint(), 1.0);
}
