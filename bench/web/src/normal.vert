varying vec3 vNormal;

void main() {
// trefoil's program never takes the first branch. three.js's InstancedMesh needs it written by hand.
#ifdef USE_INSTANCING
    vNormal = normalMatrix * mat3(instanceMatrix) * normal;
    gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
#else
    vNormal = normalMatrix * normal;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
#endif
}
