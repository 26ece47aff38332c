#include <fog_pars_fragment>

uniform vec4 textColor;

void main() {
    gl_FragColor = linearToOutputTexel(vec4(textColor.rgb, 1.0));
    #include <fog_fragment>
}
