// Tinted glass, engraved with its coordinates in lines that are `pen` pixels wide.
uniform float pen;

varying vec3 vTint, vNormal, vToEye;
varying vec2 vUv;

void main() {
    vec3 eye = normalize(vToEye), lamp = normalize(vec3(-0.5, 0.8, 0.6));
    vec3 normal = normalize(faceforward(vNormal, -eye, vNormal));
    vec2 cell = vUv * vec2(6.0, 10.0), pixels = abs(fract(cell + 0.5) - 0.5) / fwidth(cell);
    float line = clamp(0.5 * pen + 0.5 - min(pixels.x, pixels.y), 0.0, min(pen, 1.0));
    float white = max(0.18 * line, 0.7 * pow(max(dot(reflect(-eye, normal), lamp), 0.0), 24.0));
    white = max(white, clamp(1.1 * pen + 0.5 - abs(vUv.y - 0.5) / length(vec2(dFdx(vUv.y), dFdy(vUv.y))), 0.0, 1.0));
    vec3 color = min(vTint * (0.8 + 0.4 * dot(normal, lamp)), 1.0);
    // Light goes further through it at a slant.
    float alpha = 1.0 - exp(-0.45 / max(dot(normal, eye), 0.1));
    gl_FragColor = linearToOutputTexel(mix(vec4(color, alpha), vec4(1.0), white));
}
