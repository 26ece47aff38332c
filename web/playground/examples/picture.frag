// Drop a picture on the page, or choose one beside the sampler's name.
uniform sampler2D picture;
uniform float repeats; // 1..8 = 2
uniform float uTime;

varying vec2 vUv;

void main() {
    vec2 place = vUv * floor(repeats) + 0.03 * sin(9.0 * vUv.yx + uTime);
    gl_FragColor = texture2D(picture, place);
}
