uniform vec4 many[9000];
void main() { gl_FragColor = vec4(many[int(gl_FragCoord.x) + 8000].rgb + vec3(0.0, 1.0, 0.0), 1.0); }
