void surface(inout Surface s) {
    s.color = vec3(1.0, 0.6, 0.15);
}
