#define GREEN(g) vec4(0.0, g, 0.0, 1.0)
void main() { gl_FragColor = GREEN(1.0); }
