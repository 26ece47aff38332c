varying vec3 vColor;

void main() {
    vColor = 0.5 + 0.5 * normal;
    vec3 place = position;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(place, 1.0);
}
