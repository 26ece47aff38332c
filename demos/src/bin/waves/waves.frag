uniform vec3 uDeep;    // #06305a
uniform vec3 uShallow; // #22c2c0
uniform vec3 uHaze;    // #ffd9b8
varying vec3 vWorld;
varying vec3 vNormal;

void main() {
    vec3 normal = normalize(vNormal), ray = normalize(vWorld - cameraPosition);
    vec3 color = mix(uDeep, uShallow, smoothstep(-0.25, 0.5, vWorld.y));
    // Water is a mirror where it is seen at a slant.
    color = mix(color, uHaze, 0.8 * pow(clamp(1.0 + dot(ray, normal), 0.0, 1.0), 6.0));
    color += uHaze * pow(max(dot(reflect(ray, normal), vec3(0.25, 0.3, -0.92)), 0.0), 150.0);
    gl_FragColor = vec4(mix(color, uHaze, smoothstep(3.0, 11.5, length(vWorld.xz))), 1.0);
    #include <colorspace_fragment>
}
