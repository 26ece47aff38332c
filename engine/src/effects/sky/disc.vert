// A square round the sun, infinitely far away.
uniform vec3 toward;
varying vec2 vPlace;
varying float vHeight;

void main() {
    vec3 side = normalize(cross(toward, abs(toward.y) < 0.99 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 direction = toward + 0.06 * (position.x * side + position.y * cross(side, toward));
    vPlace = position.xy;
    vHeight = direction.y;
    gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * direction, 0.0);
    gl_Position.z = 0.9999999 * gl_Position.w;
}
