uniform sampler2D map;

varying vec2 vUv;
varying vec4 vTint;
varying vec4 vInside;

void main() {
    gl_FragColor = vTint * texture2D(map, vUv);
    if (any(lessThan(vInside, vec4(0.0)))) discard;
}
