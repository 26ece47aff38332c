#pragma once
#extension GL_OES_standard_derivatives : enable
#include "odd"
#include <common>
#define JOIN(a, b) a##b
#define TWICE(x) ((x) + \
    (x))
#if defined(N) && N > 1 || (3 << 2) / 4 == 3
uniform mediump float weights[N * 2], gain; // 0..2
#elif !defined GL_ES
#error never
#else
#undef TWICE
#endif
void main() {
    JOIN(vec, 4) sum = vec4(TWICE(TWICE(gain)) * PI);
    #pragma unroll_loop_start
    for (int i = 0; i < N; i++) {
        sum += weights[i] * float(UNROLLED_LOOP_INDEX + __LINE__);
    }
    #pragma unroll_loop_end
    gl_FragColor = sum;
    #include <colorspace_fragment>
}
// ---
const int COUNT = max(2, 1) + 1;
struct Lamp { vec3 color; float power[COUNT]; };
struct Rig { Lamp lamps[2]; mat2x3 turn; };
layout(std140, row_major) uniform Scene { Rig rig; bool on; ivec2 size; } scene;
uniform Lamp lamp;
uniform sampler2D map;
layout(location = 0) out vec4 color;
float[2] pair(in float a, out int b, const Lamp c);
float[2] pair(in float a, out int b, const Lamp c) { b = 0x1F >> 1; return float[](a, c.power[1]); }
void main() {
    int n;
    float both[2] = pair(1e-3f, n, scene.rig.lamps[1]);
    switch (n) { case 0: discard; default: break; }
    do { n--; if (n % 2 == 0) continue; else if (n < 0) return; } while (n > 0);
    for (;;)
        break;
    color = scene.on ? texture(map, vec2(both[0], both.length())).bgra : vec4(scene.rig.turn * vec2(1), ~n);
}
// ---
precision mediump float;
invariant varying vec2 vUv;
uniform sampler2D texture;
float round(float x) { return floor(x + 0.5); }
void main() {
    if (round(vUv.x) > 0.5) discard;
    gl_FragData[0] = texture2D(texture, vUv);
}
// ---
float luminance(vec3 c) { return c.g; }
void mainImage(out vec4 color, in vec2 place) {
    color = texture(iChannel0, place / iChannelResolution[0].xy) * luminance(iResolution) + iTime;
}
// ---
uniform float uLift, uSpin;
attribute vec3 aOffset;
flat out int vCopy;
mat2 spin(float a) { return mat2(cos(a), -sin(a), sin(a), cos(a)); }
void main() {
    vec3 p = position + aOffset * uLift;
    p.xz *= spin(uSpin);
    vCopy = gl_InstanceID;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(p, 1.0);
}
