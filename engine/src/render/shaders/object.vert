// How a vertex of a merged draw learns its object's slot and row, and hands them to the fragment stage.

#ifdef TREFOIL_PAGED
attribute uint trefoil_page_slot;
uvec2 trefoil_identify() {
    return uvec2(trefoil_page_slot, trefoil_texel(trefoil_rows, trefoil_page_slot >> 2)[trefoil_page_slot & 3u]);
}
#else
attribute uvec2 trefoil_object;
uvec2 trefoil_identify() {
    return trefoil_object;
}
#endif

#if defined(TREFOIL_HAND_DOWN) && defined(TREFOIL_NO_FLAT)
// Small numbers survive being interpolated.
varying vec4 trefoil_handed;
void trefoil_hand_down(uvec2 trefoil_id) {
    trefoil_handed = vec4(trefoil_id & 1023u, trefoil_id >> 10) + 0.5;
}
#elif defined(TREFOIL_HAND_DOWN)
flat varying uvec2 trefoil_handed;
void trefoil_hand_down(uvec2 trefoil_id) {
    trefoil_handed = trefoil_id;
}
#else
void trefoil_hand_down(uvec2 trefoil_id) {}
#endif
