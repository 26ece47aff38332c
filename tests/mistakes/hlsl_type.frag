varying vec2 vUv;

void main() {
    float3 sky = vec3(0.3, 0.5, vUv.y);
    gl_FragColor = vec4(sky, 1.0);
}
