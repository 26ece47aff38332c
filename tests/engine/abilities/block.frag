uniform Paint { vec3 tint; };
void main() { gl_FragColor = vec4(tint + vec3(0.0, 1.0, 0.0), 1.0); }
