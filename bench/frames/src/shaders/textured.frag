uniform sampler2D map;
varying vec3 vNormal;

void main() {
    gl_FragColor = texture2D(map, vNormal.xy);
}
