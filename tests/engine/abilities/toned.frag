void main() { gl_FragColor = vec4(toneMapping(vec3(0.0, 0.5, 0.0)), 1.0); }
