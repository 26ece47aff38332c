// Runs before a plain vertex shader. That shader's `position`, `modelMatrix` and so on have become the globals
// `tf_position`, `tf_modelMatrix`, already filled from the real ones; `TF_READS_name` says which of them it uses.

#ifdef TF_ADD_MORPH
#ifdef TF_READS_position
tf_position.xyz += tfMorph(0).xyz;
#endif
#if defined(TF_READS_normal) && defined(USE_MORPHNORMALS)
tf_normal.xyz += tfMorph(1).xyz;
#endif
#if defined(TF_READS_color) && defined(USE_MORPHCOLORS)
tf_color.rgb += tfMorph(2).rgb;
#endif
#if defined(TF_READS_tangent) && defined(USE_MORPHTANGENTS)
tf_tangent.xyz += tfMorph(3).xyz;
#endif
#endif

#if defined(TF_READS_uv) && defined(TF_UV)
tf_uv.xy = (tfUvTransform * vec3(TF_UV.xy, 1.0)).xy;
#endif
#ifdef TF_READS_uv1
tf_uv1.y = 1.0 - tf_uv1.y;
#endif
#ifdef TF_READS_uv2
tf_uv2.y = 1.0 - tf_uv2.y;
#endif
#ifdef TF_READS_uv3
tf_uv3.y = 1.0 - tf_uv3.y;
#endif

mat4 move = mat4(1.0);
mat3 turn = mat3(1.0);
#ifdef TF_ADD_SKIN
move = tfSkin();
turn = mat3(move);
#endif
#ifdef TF_ADD_INSTANCE
move = instanceMatrix * move;
turn = transpose(inverse(mat3(instanceMatrix))) * turn;
#endif

#ifdef TF_MOVE_VERTEX
#ifdef TF_READS_position
tf_position.xyz = (move * vec4(tf_position.xyz, 1.0)).xyz;
#endif
#ifdef TF_READS_normal
tf_normal.xyz = turn * tf_normal.xyz;
#endif
#ifdef TF_READS_tangent
tf_tangent.xyz = mat3(move) * tf_tangent.xyz;
#endif
#endif

#ifdef TF_READS_modelMatrix
tf_modelMatrix *= move;
#endif
#ifdef TF_READS_u_model
tf_u_model *= move;
#endif
#ifdef TF_READS_modelViewMatrix
tf_modelViewMatrix *= move;
#endif
#ifdef TF_READS_normalMatrix
tf_normalMatrix *= turn;
#endif
