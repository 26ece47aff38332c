// U as red and V as green, under a chequer of eight squares each way that shows stretching and seams.

varying vec2 vUv;

void main() {
    vec2 square = floor(vUv * 8.0);
    gl_FragColor = vec4(vec3(fract(vUv), 0.3) * (1.0 - 0.3 * mod(square.x + square.y, 2.0)), 1.0);
}
