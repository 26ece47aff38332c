#include <common>
uniform float intensity;
varying vec3 vDirection;
varying vec2 vUv;

#if defined(BLURRED)
uniform samplerCube blurredBackground;
vec4 seen() { return textureLod(blurredBackground, vDirection, 0.0); }
#elif defined(CUBE)
uniform samplerCube source;
// A cube map's faces are laid out for a left-handed world.
vec4 seen() { return texture(source, vDirection * vec3(-1.0, 1.0, 1.0)); }
#elif defined(EQUIRECTANGULAR)
uniform sampler2D source;
vec4 seen() {
    vec2 at = equirectUv(normalize(vDirection));
    // The jump where the picture's ends meet is no reason to blur it, and nor is the squeeze at the poles.
    float pace = max(abs(dFdx(at.y)), abs(dFdy(at.y))) * float(textureSize(source, 0).y);
    return textureLod(source, at, log2(max(pace, 1e-6)));
}
#else
uniform sampler2D source;
uniform mat3 sourceTransform;
vec4 seen() { return texture(source, vec2(sourceTransform * vec3(vUv, 1.0))); }
#endif

void main() {
    gl_FragColor = vec4(intensity * seen().rgb, 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
