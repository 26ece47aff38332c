void tfDescribe(inout Surface s) {}

vec4 tfShade(Surface s) { return vec4(0.5 + 0.5 * s.normal, s.alpha); }
