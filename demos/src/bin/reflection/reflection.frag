uniform samplerCube uSky;
varying vec3 vWorld;
varying vec3 vNormal;

void main() {
    vec3 ray = reflect(vWorld - cameraPosition, normalize(vNormal));
    // As in three.js, a cube of pictures is read with x mirrored.
    gl_FragColor = textureCube(uSky, vec3(-ray.x, ray.yz));
    #include <colorspace_fragment>
}
