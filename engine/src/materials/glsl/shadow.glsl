#include <scene_lights>

void tfDescribe(inout Surface s) {}

vec4 tfShade(Surface s) {
    float lit = 1.0;
    for (int i = 0; i < NUM_LIGHTS; i++) lit *= getLightShadow(i, s.position, s.geometryNormal);
    return vec4(s.color, s.alpha * (1.0 - lit));
}
