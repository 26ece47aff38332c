varying float vLevel;
varying vec3 vNormal;

void main() {
    float rim = pow(1.0 - min(abs(normalize(vNormal).z), 1.0), 2.0);
    vec3 color = vec3(0.01, 0.01, 0.06) + rim * vec3(0.1, 0.6, 1.8) + vLevel * vLevel * vec3(2.2, 0.25, 0.8);
    gl_FragColor = vec4(color, 1.0);
    #include <colorspace_fragment>
}
