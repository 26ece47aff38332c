float x = 1;          // write 1.0
vec2 p = vUv * 2;     // write 2.0
float s = sin(1);     // write 1.0
int i = 2.0;          // write int(2.0)
float r = 5.0 % 2.0;  // write mod(5.0, 2.0)
vec3 gray = 0.5;      // write vec3(0.5)
vec4 c = vec4(vUv);   // two numbers cannot fill four
float z = vUv.z;                // a vec2 has no z
vec2 p = vUv.xg;                // two sets of letters
vec2 p = vUv; p.xx = vec2(1.0); // one part, written twice
