varying vec3 vColor;

void main() {
    vec3 centre = modelMatrix[3].xyz;
    vec3 color = mix(vec3(0.1, 0.2, 0.7), vec3(0.95, 0.3, 0.55), smoothstep(-5.0, 3.0, centre.y));
    color = mix(color, vec3(1.0, 0.9, 0.5), smoothstep(1.5, 8.0, centre.y));
    float light = 0.6 + 0.42 * dot(normal, vec3(-0.4, 0.95, 0.25));
    vColor = color * light * (1.0 - smoothstep(30.0, 200.0, length(centre.xz)));
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}
