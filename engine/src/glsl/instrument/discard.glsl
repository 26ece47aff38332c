// Stands in for `discard`, so that what follows it can still be looked at.

highp int trefoil_discards = 0;

void trefoil_discard(highp int number) {
    if (trefoil_discarded == 0) trefoil_discarded = number;
    // A loop that only `discard` ends must still end.
    if (++trefoil_discards > 4096) discard;
}
