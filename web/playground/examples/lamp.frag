// Code from Shadertoy fills the picture. Drag to move the lamp.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 lamp = iMouse.x > 0.0 ? iMouse.xy : 0.5 * iResolution.xy;
    float away = distance(fragCoord, lamp) / iResolution.y;
    float rings = 0.8 + 0.2 * sin(50.0 * away - 3.0 * iTime);
    fragColor = vec4(vec3(1.0, 0.6, 0.3) * rings * 0.08 / (away + 0.02), 1.0);
}
