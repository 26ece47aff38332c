// What each supplied pass starts with. All of their textures have the picture's size.

uniform sampler2D tDiffuse;
uniform bool transparentBackground;
varying vec2 vUv;

ivec2 pictureSize() {
    return textureSize(tDiffuse, 0);
}

// Not `gl_FragCoord`, since the picture need not lie in its framebuffer's corner.
ivec2 thisPixel() {
    return ivec2(vUv * vec2(pictureSize()));
}

bool isInside(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(pictureSize())));
}

vec4 fetch(sampler2D source, ivec2 pixel) {
    return texelFetch(source, clamp(pixel, ivec2(0), pictureSize() - 1), 0);
}

