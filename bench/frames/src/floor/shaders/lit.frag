// A GGX dielectric under one sun with a five-tap shadow, and some ambient light.

#ifdef SHADOW_PASS
void main() {}
#else
uniform highp sampler2DShadow depths;
uniform vec3 toSun;
in vec3 vNormal, vEye, vShadow;
out vec4 color;

const float PI = 3.14159265;

float sunlight() {
    float angle = 2.0 * PI * fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    float sum = 0.0;
    for (float tap = 0.0; tap < 5.0; tap++) {
        vec2 offset = sqrt(0.1 + 0.2 * tap) * vec2(cos(2.39996323 * tap), sin(2.39996323 * tap));
        sum += textureLod(depths, vec3(vShadow.xy + turn * offset / MAP_SIZE, vShadow.z), 0.0);
    }
    return sum / 5.0;
}

void main() {
    vec3 n = normalize(vNormal), v = normalize(vEye), h = normalize(v + toSun);
    float nl = max(dot(n, toSun), 0.0), nv = max(dot(n, v), 0.0), nh = max(dot(n, h), 0.0);
    float a2 = pow(ROUGHNESS, 4.0), d = nh * nh * (a2 - 1.0) + 1.0;
    float visible = 0.5 / max(nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)), 1e-6);
    float fresnel = mix(0.04, 1.0, pow(1.0 - max(dot(v, h), 0.0), 5.0));
    vec3 light = SUN * nl * sunlight() * mix(ALBEDO, vec3(visible * a2 / (d * d)), fresnel) + AMBIENT * 0.96 * ALBEDO;
    color = vec4(1.055 * pow(light / PI, vec3(1.0 / 2.4)) - 0.055, 1.0);
}
#endif
