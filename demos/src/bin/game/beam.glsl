void vertex(inout Vertex v) {
    v.position.y += 0.1 * pow(max(abs(v.position.x) - 1.4, 0.0), 2.0);
}
