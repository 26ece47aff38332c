void surface(inout Surface s) {
    s.color = vec3(0.1, 0.2, 0.5);
}
