#include <fog_pars_fragment>
#include <clipping_planes_pars_fragment>

void main() {
    float coverage = tfCoverage();
    if (coverage == 0.0) discard;
    #include <clipping_planes_fragment>
    gl_FragColor = lineColor;
#ifdef OPAQUE
    gl_FragColor.a = 1.0;
#endif
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    #include <fog_fragment>
    #include <premultiplied_alpha_fragment>
    tfFade(coverage);
}
