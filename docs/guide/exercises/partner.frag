// What goes with each vertex shader here.
varying vec3 vColor;

void main() {
    gl_FragColor = vec4(vColor, 1.0);
}
