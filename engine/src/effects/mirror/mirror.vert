uniform mat4 textureMatrix;
varying vec4 vInPicture;

void main() {
    vInPicture = textureMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
