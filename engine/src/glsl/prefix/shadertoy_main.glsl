#define SIZE(channel) vec3(textureSize(channel, 0).xy, 1.0)

void main() {
#ifdef FILL_iChannelResolution
    iChannelResolution = vec3[4](SIZE(iChannel0), SIZE(iChannel1), SIZE(iChannel2), SIZE(iChannel3));
#endif
#ifdef FILL_iChannelTime
    iChannelTime = float[4](iTime, iTime, iTime, iTime);
#endif
    vec4 trefoil_color = vec4(0.0);
    mainImage(trefoil_color, gl_FragCoord.xy);
    // Shadertoy ignores alpha, so many shaders leave anything there.
    gl_FragColor = vec4(trefoil_color.rgb, 1.0);
}
