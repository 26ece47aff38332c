uniform sampler2D uPhoto;
varying vec2 vUv;

void main() {
    vec3 photo = texture2D(uPhoto, vUv);
    gl_FragColor = vec4(photo, 1.0);
}
