varying vec3 vPlace;
varying vec3 vNormal;

void main() {
    vPlace = position;
    vNormal = normalMatrix * normal;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
