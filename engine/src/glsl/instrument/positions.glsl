// Gives each vertex of each instance a pixel, row by row. Where there are too many, some share one.
//
// ask.x: the side of the square target.
// ask.y: how many vertices an instance has.
uniform highp ivec4 trefoil_ask;

highp vec4 trefoil_pixel() {
    highp int side = trefoil_ask.x;
    highp int index = int(uint(gl_VertexID + gl_InstanceID * trefoil_ask.y) % uint(side * side));
    return vec4((vec2(index % side, index / side) + 0.5) / float(side) * 2.0 - 1.0, 0.0, 1.0);
}
