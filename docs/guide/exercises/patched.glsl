#pragma after <color_fragment>
diffuseColor.rgb *= vec3(1.0, 1.0, 1.0);
