// There is no geometry here: each pixel walks along its ray until it meets something.

float melt(float a, float b) {
    float h = max(0.6 - abs(a - b), 0.0);
    return min(a, b) - h * h / 2.4;
}

// How far it is from p to the nearest drop.
float drops(vec3 p) {
    float nearest = length(p - vec3(0.0, 1.15, 0.0)) - 0.62;
    for (float i = 1.0; i <= 5.0; i++) {
        vec3 path = sin(iTime * vec3(0.5, 0.7, 0.4) + i * vec3(1.3, 2.3, 3.7));
        nearest = melt(nearest, length(p - vec3(0.0, 1.15, 0.0) - path * vec3(1.25, 0.65, 0.8)) - 0.2 - 0.04 * i);
    }
    return nearest;
}

const vec3 SUN = vec3(-0.53, 0.74, 0.41);

// The sky, and the floor with the drops' soft shadow on it.
vec3 world(vec3 from, vec3 ray) {
    vec3 sky = mix(vec3(1.0, 0.62, 0.42), vec3(0.1, 0.25, 0.65), sqrt(max(ray.y, 0.0)));
    sky += 6.0 * pow(max(dot(ray, SUN), 0.0), 90.0);
    if (ray.y > -0.001) return sky;
    float far = -from.y / ray.y, light = 1.0;
    vec3 p = from + far * ray;
    for (float t = 0.2; t < 3.0; t += 0.15) light = min(light, 0.4 + 3.0 * drops(p + t * SUN) / t);
    float tile = smoothstep(-0.006 * far, 0.006 * far, sin(2.5 * p.x) * sin(2.5 * p.z));
    vec3 ground = mix(vec3(0.04, 0.13, 0.2), vec3(0.8, 0.68, 0.55), tile);
    return mix(sky, ground * mix(vec3(0.18, 0.22, 0.35), vec3(1.0), smoothstep(0.0, 1.0, light)), exp(-0.004 * far * far));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (2.0 * fragCoord - iResolution.xy) / min(iResolution.y, iResolution.x / 1.2);
    float turn = 0.15 * iTime + 6.0 * iMouse.x / iResolution.x;
    vec3 eye = vec3(4.2 * sin(turn), 1.7, 4.2 * cos(turn));
    vec3 ahead = normalize(vec3(0.0, 0.95, 0.0) - eye), right = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
    vec3 ray = normalize(2.5 * ahead + screen.x * right + screen.y * cross(right, ahead));

    float walked = 0.0, gap = 1.0;
    for (int i = 0; i < 80 && gap > 0.001 && walked < 8.0; i++) walked += gap = drops(eye + walked * ray);

    vec3 color = world(eye, ray);
    if (walked < 8.0) {
        vec3 p = eye + walked * ray;
        vec2 e = vec2(0.002, 0.0);
        vec3 normal = normalize(vec3(drops(p + e.xyy), drops(p + e.yxy), drops(p + e.yyx)) - drops(p));
        float grazing = pow(clamp(1.0 + dot(ray, normal), 0.0, 1.0), 3.0);
        color = mix(vec3(0.6, 0.02, 0.05) * (0.55 + 0.5 * dot(normal, SUN)), world(p, reflect(ray, normal)), 0.16 + 0.8 * grazing);
    }
    fragColor = vec4(pow(color, vec3(0.4545)), 1.0);
}
