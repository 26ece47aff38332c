void main() {
    gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
#pragma unroll_loop_start
    for (int i = 0; i < 2; i++) { gl_FragColor.g += float(UNROLLED_LOOP_INDEX); }
#pragma unroll_loop_end
}
