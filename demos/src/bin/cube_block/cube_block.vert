layout(std140) uniform Spin {
    vec3 axis;   // -1..1
    float speed; // 0..5
};
uniform float uTime;
out vec3 vColor;
out vec3 vNormal;

// Rodrigues' formula. The small term keeps an axis of zero from dividing by it.
vec3 turned(vec3 v) {
    vec3 k = normalize(axis + vec3(0.0, 1e-6, 0.0));
    float angle = speed * uTime;
    return mix(dot(k, v) * k, v, cos(angle)) + sin(angle) * cross(k, v);
}

void main() {
    vColor = 0.5 + 0.5 * sign(position);
    vNormal = normalMatrix * turned(normal);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(turned(position), 1.0);
}
