varying vec3 vPlace;

void main() {
    vec3 normal = normalize(cross(dFdx(vPlace), dFdy(vPlace)));
    vec3 color = mix(vec3(0.2, 0.2, 0.65), vec3(1.0, 0.35, 0.6), smoothstep(0.0, 0.45, vPlace.z));
    color = mix(color, vec3(1.0, 0.95, 0.7), smoothstep(0.35, 0.9, vPlace.z));
    float light = 0.7 + 0.45 * dot(normal, vec3(-0.3, -0.8, 0.5));
    gl_FragColor = vec4(color * light * (1.0 - smoothstep(1.3, 2.0, length(vPlace.xy))), 1.0);
}
