varying int vCorner;

void main() {
    vCorner = gl_VertexID;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
