// KHR_materials_diffuse_transmission: a share of the light that a surface scatters leaves by its other side.

//# translucency_pars_vertex
#ifdef USE_DIFFUSE_TRANSMISSION
varying float tfMeanScale;
#endif

//# translucency_vertex
#ifdef USE_DIFFUSE_TRANSMISSION
tfMeanScale = (length(modelMatrix[0].xyz) + length(modelMatrix[1].xyz) + length(modelMatrix[2].xyz)) / 3.0;
#endif

//# translucency_pars_fragment
#ifdef USE_DIFFUSE_TRANSMISSION
#include <translucency_pars_vertex>
#include <layer_terms>
uniform float diffuseTransmission;
uniform vec3 diffuseTransmissionColor;
#ifdef USE_DIFFUSE_TRANSMISSIONMAP
uniform sampler2D diffuseTransmissionMap;
#endif
#ifdef USE_DIFFUSE_TRANSMISSION_COLORMAP
uniform sampler2D diffuseTransmissionColorMap;
#endif
#ifndef USE_TRANSMISSION
uniform float thickness, attenuationDistance;
uniform vec3 attenuationColor;
#ifdef USE_THICKNESSMAP
uniform sampler2D thicknessMap;
#endif
#endif

// The color of what comes through, less what the volume absorbs; and its share.
vec4 tfTranslucency() {
    vec4 through = vec4(diffuseTransmissionColor, min(diffuseTransmission, 1.0));
    float way = thickness * tfMeanScale;
#ifdef USE_DIFFUSE_TRANSMISSIONMAP
    through.a *= texture(diffuseTransmissionMap, vDiffuseTransmissionMapUv).a;
#endif
#ifdef USE_DIFFUSE_TRANSMISSION_COLORMAP
    through.rgb *= texture(diffuseTransmissionColorMap, vDiffuseTransmissionColorMapUv).rgb;
#endif
#ifdef USE_THICKNESSMAP
    way *= texture(thicknessMap, vThicknessMapUv).g;
#endif
    through.rgb *= tfSurviving(way, attenuationColor, attenuationDistance);
    return through;
}
#endif
