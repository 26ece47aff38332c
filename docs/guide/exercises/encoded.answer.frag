varying vec2 vUv;

void main() {
    gl_FragColor = vec4(mix(vec3(0.8, 0.1, 0.02), vec3(0.02, 0.1, 0.6), vUv.x), 1.0);
    #include <colorspace_fragment>
}
