// Answers with (ask.x, the number of the first discard, flags, the colour as four bytes).
// The flags are 1 for a NaN in the colour, and 2 for a back face.
//
// ask.x: a number for the object, which is not 0.
// ask.y: 1 if a fragment with no alpha is to be left out, as blending would leave it out.
// ask.z: 1 if a discarded fragment is to answer too.
uniform highp ivec4 trefoil_ask;

highp int trefoil_discarded = 0;

highp uvec4 trefoil_fate(highp vec4 color) {
    highp uvec4 bytes = uvec4(clamp(color, 0.0, 1.0) * 255.0 + 0.5);
    // By its bits, since a driver may take `isnan` to be always false.
    bool nan = any(greaterThan(floatBitsToUint(color) & 0x7fffffffu, uvec4(0x7f800000u)));
    if (trefoil_discarded > 0 && trefoil_ask.z == 0) discard;
    if (bytes.a == 0u && trefoil_ask.y == 1 && !nan) discard;
    highp uint flags = uint(nan) | uint(!gl_FrontFacing) << 1;
    return uvec4(trefoil_ask.x, trefoil_discarded, flags, bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}
