// Covers the picture, and gives each pixel the direction that it looks in.
uniform mat3 rotation;
varying vec3 vDirection;
varying vec2 vUv;

void main() {
    vUv = 0.5 + 0.5 * position.xy;
    vec2 scale = vec2(projectionMatrix[0].x, projectionMatrix[1].y);
    // An orthographic camera's rays are all alike, so it is shown what a lens of 50 degrees would see.
    vec2 slope = isOrthographic ? 0.4663 * position.xy * scale.y / scale : (position.xy + projectionMatrix[2].xy) / scale;
    vDirection = vec3(slope, -1.0) * mat3(viewMatrix) * rotation;
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
