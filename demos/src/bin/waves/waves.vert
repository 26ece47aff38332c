uniform float uTime;
varying vec3 vWorld;
varying vec3 vNormal;

// Six waves, each shorter and lower than the last, and heading another way.
float height(vec2 p) {
    float sum = -0.4;
    for (float i = 0.0; i < 6.0; i++) {
        float pitch = 1.2 * pow(1.45, i);
        float phase = pitch * dot(p, vec2(sin(2.4 * i + 0.4), cos(2.4 * i + 0.4))) + sqrt(pitch) * uTime;
        sum += 0.4 / pitch * exp(sin(phase) - 1.0);
    }
    return sum;
}

void main() {
    float here = height(position.xy);
    // The normal has to follow: measure the slope by looking a little way along each axis.
    vec2 slope = (vec2(height(position.xy + vec2(0.01, 0.0)), height(position.xy + vec2(0.0, 0.01))) - here) / 0.01;
    vNormal = mat3(modelMatrix) * vec3(-slope, 1.0);
    vWorld = (modelMatrix * vec4(position.xy, here, 1.0)).xyz;
    gl_Position = projectionMatrix * viewMatrix * vec4(vWorld, 1.0);
}
