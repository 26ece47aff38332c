#define TURN 6.2832;
varying vec2 vUv;

void main() {
    gl_FragColor = vec4(vec3(sin(TURN * vUv.x)), 1.0);
}
