void surface(inout Surface s) {
    s.color = s.worldNormal.y > 0.4 ? vec3(1.0) : vec3(0.1, 0.2, 0.5);
}
