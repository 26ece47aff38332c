uniform sampler2D uPicture;
uniform vec2 uCentre;
uniform vec2 uResolution;
uniform float uTime;
varying vec2 vUv;

void main() {
    vec2 away = (vUv - uCentre) * uResolution / uResolution.y;
    float radius = length(away);
    float wave = sin(60.0 * radius - 5.0 * uTime) * exp(-11.0 * radius * radius);

    // Nothing moves. Each pixel only reads the picture from a little to one side.
    vec3 color = texture2D(uPicture, vUv + 0.022 * wave * away / (radius + 0.03)).rgb;
    gl_FragColor = vec4(color * (1.0 + 0.55 * wave), 1.0);
    #include <colorspace_fragment>
}
