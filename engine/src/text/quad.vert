// Wraps a text's vertex shader, whose `position` and matrices have become the globals `tfText_position` and so on.
// TF_TEXT_PLACING is 0 flat, 1 facing the camera, 2 the same in pixels, and 3 on the screen.

// The glyph's size, signed as the way out of this corner; and its first texel.
in vec4 tfGlyph;
// The place in the glyph's box, from 0 to 1; and that texel.
out vec4 tfInGlyph;

#if TF_TEXT_PLACING == 3
// The left, top, right and bottom of its viewport and scissor, and how far inside each a pixel is.
uniform vec4 tfTextClip;
out vec4 tfInClip;
#endif

void tfPlaceGlyph() {
    mat4 toView = modelViewMatrix;
    vec2 point = position.xy;
#if TF_TEXT_PLACING == 1 || TF_TEXT_PLACING == 2
    vec2 stretch = vec2(length(toView[0].xyz), length(toView[1].xyz));
#if TF_TEXT_PLACING == 2
    vec2 zoom = vec2(projectionMatrix[0].x, projectionMatrix[1].y);
    stretch = 2.0 * pixelRatio * (projectionMatrix * toView[3]).w / (viewportSize * zoom);
    point /= TF_TEXT_PIXEL;
#endif
    toView = mat4(vec4(stretch.x, 0, 0, 0), vec4(0, stretch.y, 0, 0), vec4(0, 0, stretch.y, 0), toView[3]);
#ifdef TF_TEXT_READS_modelViewMatrix
    tfText_modelViewMatrix = toView;
#endif
#ifdef TF_TEXT_READS_modelMatrix
    tfText_modelMatrix = inverse(viewMatrix) * toView;
#endif
#ifdef TF_TEXT_READS_normalMatrix
    tfText_normalMatrix = mat3(1.0);
#endif
#endif

    // The quad grows until it holds all of each pixel that the outline touches: by a pixel's diagonal.
    mat4 toClip = projectionMatrix * toView;
    vec4 clip = toClip * vec4(point, 0.0, 1.0);
    vec2 toPixels = 0.5 * viewportSize / max(clip.w * clip.w, 1e-20);
    vec2 alongX = (toClip[0].xy * clip.w - clip.xy * toClip[0].w) * toPixels;
    vec2 alongY = (toClip[1].xy * clip.w - clip.xy * toClip[1].w) * toPixels;
    vec2 pixel = vec2(length(alongY), length(alongX)) / max(abs(alongX.x * alongY.y - alongX.y * alongY.x), 1e-20);
    vec2 size = abs(tfGlyph.xy);
    vec2 growth = sign(tfGlyph.xy) * min(1.42 * pixel, 8.0 * max(size.x, size.y));

    tfText_position.xy = point + growth;
    tfInGlyph = vec4(step(0.0, tfGlyph.xy) + growth / size, tfGlyph.zw);
}

void tfClipGlyph() {
#if TF_TEXT_PLACING == 3
    vec2 pixel = (inverse(projectionMatrix) * gl_Position).xy;
    tfInClip = vec4(pixel - tfTextClip.xy, tfTextClip.zw - pixel);
#endif
}
