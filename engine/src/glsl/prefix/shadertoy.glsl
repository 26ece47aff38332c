// What Shadertoy declares for a shader.

#undef saturate
#define HW_PERFORMANCE 1

uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;
const float iSampleRate = 44100.0;
vec3 iChannelResolution[4];
float iChannelTime[4];
