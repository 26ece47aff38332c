vec4(1, 0.5, 0, 1) == vec4(1.0, 0.5, 0.0, 1.0)
vec3(0.5) == vec3(0.5, 0.5, 0.5)             // one number fills it
vec4(vec2(1, 2), 3, 4) == vec4(1, 2, 3, 4)   // parts join up
vec2(vec4(1, 2, 3, 4)) == vec2(1, 2)         // what is left over is dropped
int(-2.75) == -2                             // toward zero
mat2(3.0) == mat2(3, 0, 0, 3)                // one number is the diagonal
mat2(1, 2, 3, 4)[1] == vec2(3, 4)            // the second column
vec4(1, 2, 3, 4).xy == vec2(1, 2)
vec4(1, 2, 3, 4).bgr == vec3(3, 2, 1)
vec2(1, 2).xxyy == vec4(1, 1, 2, 2)
vec3(1, 2, 3)[2] == 3.0
vec2(1, 2) * vec2(3, 4) == vec2(3, 8)
vec2(1, 2) + 0.5 == vec2(1.5, 2.5)
mat2(0, 1, -1, 0) * vec2(1, 0) == vec2(0, 1) // a quarter turn
1 / 2 == 0                                   // whole numbers stay whole
mix(10.0, 20.0, 0.25) == 12.5                         // blend
mix(10.0, 20.0, 2.0) == 30.0                          // which does not stop at the ends
clamp(1.5, 0.0, 1.0) == 1.0
step(0.5, vec3(0.25, 0.5, 0.75)) == vec3(0, 1, 1)     // the edge comes first
smoothstep(0.0, 1.0, vec3(-1, 0.5, 2)) == vec3(0, 0.5, 1) // a soft step
floor(2.75) == 2.0 && fract(2.75) == 0.75             // which cell, and where in it
fract(-0.25) == 0.75 && mod(-1.0, 4.0) == 3.0         // unlike Rust's fract and %
length(vec2(0, 4)) == 4.0
dot(vec3(1, 0, 0), vec3(0, 1, 0)) == 0.0              // of unit vectors, the angle's cosine
cross(vec3(1, 0, 0), vec3(0, 1, 0)) == vec3(0, 0, 1)  // at right angles to both
reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1)        // a bounce off a floor
