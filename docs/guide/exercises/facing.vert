varying vec3 vColor;

void main() {
    vColor = 0.5 + 0.5 * normal;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
