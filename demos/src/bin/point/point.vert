void main() {
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0); // the middle of the picture
    gl_PointSize = 48.0;                    // in pixels
}
