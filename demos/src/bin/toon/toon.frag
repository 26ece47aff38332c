// These are the model's own, mesh by mesh.
uniform sampler2D map;
uniform vec3 diffuse;
uniform float alphaTest;

varying vec2 vUv;
varying vec3 vColor;
varying vec3 vNormal;
varying vec3 vToEye;

// A step whose edge is one pixel wide.
float crisp(float edge, float value) {
  return clamp((value - edge) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}

void main() {
  vec4 paint = texture2D(map, vUv) * vec4(diffuse * vColor, 1.0);
  vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
  float sun = dot(normal, normalize(vec3(-0.55, 0.6, 0.6)));
  float facing = dot(normal, normalize(vToEye));

  vec3 light = mix(vec3(0.5, 0.36, 0.55), vec3(0.78, 0.66, 0.7), crisp(0.05, sun));
  light = mix(light, vec3(1.05, 1.0, 0.92), crisp(0.3, sun));
  vec3 color = paint.rgb * light;
  color += vec3(0.3, 0.2, 0.1) * crisp(0.5, 1.0 - facing) * crisp(0.4, sun);
  // Ink where the surface is within two pixels of turning away.
  float ink = 1.0 - smoothstep(1.5, 2.5, facing * facing / max(fwidth(facing * facing), 1e-6));
  color = mix(color, paint.rgb * vec3(0.1, 0.05, 0.09), ink);

  if (paint.a < alphaTest) discard;
  gl_FragColor = vec4(color, 1.0);
  #include <colorspace_fragment>
}
