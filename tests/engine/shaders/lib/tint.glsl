vec3 tint() {
    return vec3(0.2, 0.4, 1.0);
}
