// Keeps the value of an expression, as WORDS words, and answers with four of them.
//
// ask.x: which time that the line is reached, from 0; the last time if it is reached less often.
// ask.y: which four words; or -1 for (1, how often the line is reached, the number of the first discard, 0).
// ask.z: 1 if a discarded fragment is to answer too.
// ask.w: which vertex, in the vertex stage.
uniform highp ivec4 trefoil_ask;

highp uint trefoil_words[WORDS];
highp int trefoil_passes = 0;
highp int trefoil_discarded = 0;

bool trefoil_wanted() {
    return trefoil_passes++ <= trefoil_ask.x;
}

highp uvec4 trefoil_answer() {
#ifdef FRAGMENT
    if (trefoil_discarded > 0 && trefoil_ask.z == 0) discard;
#endif
    if (trefoil_ask.y < 0) return uvec4(1, trefoil_passes, trefoil_discarded, 0);
    highp int first = 4 * trefoil_ask.y;
    return uvec4(trefoil_words[first], trefoil_words[first + 1], trefoil_words[first + 2], trefoil_words[first + 3]);
}

// The same for what the stage gives out, which is known only now.
highp uvec4 trefoil_answer(highp vec4 result) {
    for (int i = 0; i < 4; i++) trefoil_words[i] = floatBitsToUint(result[i]);
    trefoil_passes = 1;
    return trefoil_answer();
}
