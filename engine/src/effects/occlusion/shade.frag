// Darkens the picture by how little of the sky each pixel sees.

uniform sampler2D openness;
uniform sampler2D depths;
uniform float strength;

#ifdef USE_FOG
uniform float fogNear, fogFar, fogDensity;
#endif

float opennessAt(ivec2 pixel) {
    return fetch(openness, pixel).r;
}

// MSAA has mixed the colours of the surfaces on both sides of an edge, so mix their shades in the same way.
// Gives the shade for an edge that is crossed by `hop`, and how much of an edge there is.
vec2 mixedAcross(ivec2 pixel, ivec2 hop, float own) {
    float before = opennessAt(pixel - hop), after = opennessAt(pixel + hop);
    vec4 from = fetch(tDiffuse, pixel - hop), change = fetch(tDiffuse, pixel + hop) - from;
    float contrast = dot(change, change);
    float share = clamp(dot(fetch(tDiffuse, pixel) - from, change) / max(contrast, 1e-6), 0.0, 1.0);
    // Where both sides have one colour there is only the edge's course to go by.
    float along = own;
    for (int far = 1; far <= 2; far++) along += opennessAt(pixel + far * hop.yx) + opennessAt(pixel - far * hop.yx);
    float smoothed = 0.2 * (before + after) + 0.6 * along / 5.0;
    float shade = mix(smoothed, mix(before, after, share), contrast / (contrast + 2e-3));
    return vec2(shade, max(abs(after - own), abs(before - own)));
}

void main() {
    ivec2 pixel = thisPixel();
    float open = opennessAt(pixel);
    vec2 across = mixedAcross(pixel, ivec2(1, 0), open), up = mixedAcross(pixel, ivec2(0, 1), open);
    vec2 edge = across.y > up.y ? across : up;
    open = mix(open, edge.x, smoothstep(0.03, 0.1, edge.y));

    float power = 4.0 * strength;
#ifdef USE_FOG
    float far = -viewPosition(pixel, min(fetch(depths, pixel).r, 0.999999)).z;
#ifdef FOG_EXP2
    power *= exp(-far * far * fogDensity * fogDensity);
#else
    power *= 1.0 - smoothstep(fogNear, fogFar, far);
#endif
#endif
#ifndef LINEAR_OUTPUT
    power /= 2.2;
#endif
    gl_FragColor = fetch(tDiffuse, pixel);
    if (open < 1.0) gl_FragColor.rgb *= pow(max(open, 1e-3), power);
}
