// The sRGB transfer functions (IEC 61966-2-1), and Rec. 709 luminance.

vec4 sRGBTransferEOTF(vec4 encoded) {
    vec3 curve = pow((max(encoded.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(encoded.rgb / 12.92, curve, greaterThan(encoded.rgb, vec3(0.04045))), encoded.a);
}

vec4 sRGBTransferOETF(vec4 light) {
    vec3 curve = 1.055 * pow(max(light.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(12.92 * light.rgb, curve, greaterThan(light.rgb, vec3(0.0031308))), light.a);
}

vec4 LinearTransferOETF(vec4 light) {
    return light;
}

vec4 linearToOutputTexel(vec4 light) {
#ifdef LINEAR_OUTPUT
    return light;
#else
    return sRGBTransferOETF(light);
#endif
}

float luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}
