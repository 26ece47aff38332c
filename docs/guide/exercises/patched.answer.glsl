#pragma after <color_fragment>
diffuseColor.rgb *= vec3(1.0, 0.0, 0.0);
