
// The user's text comes last: its macros cannot reach ours, and a clash of names is reported at its line.
#ifdef HOOKS
#include "hooks"
#endif
