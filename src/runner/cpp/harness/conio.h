/* Replaces the Windows header. Each key is typed as a line, so kbhit always says one is ready. */
#ifndef STEPLAB_CONIO
#define STEPLAB_CONIO

#include "harness.h"

static inline int getch(void) { return steplab_typed_key(); }
static inline int kbhit(void) { return 1; }
#define _getch getch
#define getche getch
#define _getche getch
#define _kbhit kbhit

#endif
