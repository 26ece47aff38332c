#include "tint"

void main() {
    gl_FragColor = TINT;
}
