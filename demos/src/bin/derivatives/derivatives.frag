varying vec3 vView;
varying float vHeight;

void main() {
    // The steps to the next pixel across and up both lie in the triangle, so their cross product is its normal.
    vec3 normal = normalize(cross(dFdx(vView), dFdy(vView)));

    // fwidth is how much a value changes in one pixel. Dividing by it measures in pixels.
    float level = 9.0 * vHeight;
    float pixelsFromLine = abs(level - round(level)) / max(fwidth(level), 1e-6);
    float line = 1.0 - smoothstep(0.0, 1.2, pixelsFromLine);

    vec3 sea = mix(vec3(0.25, 0.75, 0.8), vec3(0.1, 0.3, 0.65), smoothstep(0.0, 0.4, -vHeight));
    vec3 land = mix(vec3(1.0, 0.85, 0.55), vec3(0.95, 0.35, 0.3), smoothstep(0.0, 0.4, vHeight));
    vec3 color = mix(vHeight < 0.0 ? sea : land, vec3(1.0), 0.45 * line);
    float sun = max(dot(normal, vec3(-0.6, 0.55, 0.58)), 0.0);
    gl_FragColor = vec4(color * mix(vec3(0.22, 0.24, 0.42), vec3(1.08), sun), 1.0);
}
