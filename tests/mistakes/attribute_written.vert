uniform float uTime;

void main() {
    position.y += sin(position.x + uTime);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
