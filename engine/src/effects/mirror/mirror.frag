// The reflection is already tone mapped and encoded as this picture is.
uniform sampler2D tDiffuse;
uniform vec3 color;
uniform vec3 reflectedFor;
varying vec4 vInPicture;

void main() {
    vec4 reflection = textureProj(tDiffuse, vInPicture);
#ifdef BEHIND_GLASS
    reflection = sRGBTransferEOTF(reflection);
#endif
    gl_FragColor = reflection * linearToOutputTexel(vec4(color, 1.0));
    // For any other camera, such as another mirror's, that picture is wrong.
    if (distance(cameraPosition, reflectedFor) > 1e-4) gl_FragColor = linearToOutputTexel(vec4(0.02 * color, 1.0));
}
