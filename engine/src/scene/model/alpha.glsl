// Runs after the user's fragment shader. `tfKept` is the part's own alpha, and `tfAlpha.y` its cut-off.

#ifdef TF_ADD_ALPHA_TEST
if (tfKept < tfAlpha.y) discard;
#elif defined(PREMULTIPLIED_ALPHA)
if (tfKept < gl_FragColor.a) gl_FragColor *= tfKept / gl_FragColor.a;
#else
gl_FragColor.a = min(gl_FragColor.a, tfKept);
#endif
