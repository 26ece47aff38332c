#include <noise>

void surface(inout Surface s) {
    vec3 way = normalize(s.localPosition), cell = floor(50.0 * way), star = hash33(cell);
    float toMoon = distance(way, normalize(vec3(0.22, 0.33, -1.0))), pixel = length(fwidth(way));
    s.color = mix(vec3(0.006, 0.012, 0.04), vec3(0.02, 0.06, 0.18), exp(-5.0 * way.y));
    s.color += vec3(0.3, 0.08, 0.1) * exp(-14.0 * way.y) + vec3(0.14, 0.24, 0.36) * exp(-12.0 * toMoon);
    float toStar = distance(way, (cell + 0.2 + 0.6 * star) / 50.0);
    s.color += pow(star.x, 3.0) * way.y * 0.008 / pixel * max(1.0 - toStar / pixel, 0.0);
    if (toMoon < 0.05 + pixel) {
        vec3 moon = vec3(1.0, 1.1, 1.2) * (1.0 - 0.5 * smoothstep(-0.2, 0.4, fbm(20.0 * way, 4)));
        s.color = mix(moon, s.color, smoothstep(0.0, pixel, toMoon - 0.05));
    }
    for (float ridge = 0.0; ridge < 3.0 && way.y < 0.19 - 0.068 * ridge; ridge++) {
        float top = (0.11 - 0.04 * ridge) * (1.0 + 0.7 * fbm((2.5 + ridge) * normalize(way.xz) + 7.0 * ridge, 5));
        vec3 rock = vec3(0.03, 0.045, 0.12) * pow(0.55, ridge) + vec3(0.035, 0.04, 0.08) * exp(-50.0 * way.y);
        s.color = mix(rock, s.color, smoothstep(0.0, pixel, way.y - top));
    }
}
