void tfPaint();

// Nothing is discarded before the user's shader runs, so that its derivatives hold at the edge.
void main() {
    float coverage = tfCoverage();
    tfPaint();
    if (coverage == 0.0) discard;
    tfFade(coverage);
}

// The user's text comes last: its macros cannot reach ours, and a clash of names is reported at its line.
#define main tfPaint
#include "hooks"
