// No word of bones or morph targets: trefoil adds them.
varying vec2 vUv;
varying vec3 vColor;
varying vec3 vNormal;
varying vec3 vToEye;

void main() {
  vec4 view = modelViewMatrix * vec4(position, 1.0);
  vUv = uv;
  vColor = color.rgb;
  vNormal = normalMatrix * normal;
  vToEye = -view.xyz;
  gl_PointSize = 2.0;
  gl_Position = projectionMatrix * view;
}
