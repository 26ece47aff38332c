uniform sampler2D map;
void main() { gl_FragColor = vec4(0.0, 1.0 - texture2D(map, vec2(0.5)).r, 0.0, 1.0); }
