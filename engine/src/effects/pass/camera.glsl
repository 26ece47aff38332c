uniform mat4 cameraInverseProjectionMatrix;

// In view space, before the division by w, which is 0 for what is infinitely far.
vec4 unproject(ivec2 pixel, float depth) {
    return cameraInverseProjectionMatrix * vec4(2.0 * vec3((vec2(pixel) + 0.5) / vec2(pictureSize()), depth) - 1.0, 1.0);
}

vec3 viewPosition(ivec2 pixel, float depth) {
    vec4 point = unproject(pixel, depth);
    return point.xyz / point.w;
}

// How high a pixel is in the world, at this depth.
float pixelHeight(ivec2 pixel, float depth) {
    return 2.0 * length(cameraInverseProjectionMatrix[1].xyz) / (unproject(pixel, depth).w * float(pictureSize().y));
}

