// The radius of each pixel's circle of confusion: from 0, the largest in front of the focus, to 1, the largest behind.

uniform sampler2D tDepth;
uniform float focus;
// Both in pixels.
uniform float aperture, most;
uniform float pictureHeight;

void main() {
    ivec2 pixel = thisPixel();
    // With MSAA, a pixel at the edge of a thing has some of its colour, and may yet have the depth of what is behind.
    float depth = fetch(tDepth, pixel).r;
    depth = min(depth, min(fetch(tDepth, pixel + ivec2(1, 0)).r, fetch(tDepth, pixel - ivec2(1, 0)).r));
    depth = min(depth, min(fetch(tDepth, pixel + ivec2(0, 1)).r, fetch(tDepth, pixel - ivec2(0, 1)).r));
    vec4 point = unproject(pixel, depth);
    // An orthographic view has no lens, so its own height stands in for the distance.
    bool isFlat = cameraInverseProjectionMatrix[2].w == 0.0;
    float defocus = isFlat ? (-point.z - focus) / (pixelHeight(pixel, depth) * pictureHeight) : 1.0 + focus * point.w / point.z;
    gl_FragColor = vec4((127.0 + 127.0 * clamp(aperture * defocus / most, -1.0, 1.0)) / 255.0);
}
