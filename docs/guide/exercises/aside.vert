varying vec3 vColor;

void main() {
    vColor = 0.5 + 0.5 * normal;
    vec4 world = modelMatrix * vec4(position, 1.0);
    world.x += 1.0;
    vec4 view = viewMatrix * world;
    gl_Position = projectionMatrix * view;
}
