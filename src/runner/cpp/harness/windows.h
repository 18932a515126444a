/* Replaces the few parts of the Windows header that introductory courses use. */
#ifndef STEPLAB_WINDOWS
#define STEPLAB_WINDOWS

#include <stdlib.h>
#include <string.h>

#include "harness.h"

typedef unsigned long DWORD;
typedef unsigned short WORD;
typedef void *HANDLE;

static inline void Sleep(DWORD milliseconds) { steplab_sleep((long long)milliseconds); }
static inline DWORD GetTickCount(void) { return (DWORD)steplab_milliseconds(); }

/* The console has no colours. */
#define STD_OUTPUT_HANDLE 0
#define GetStdHandle(which) ((HANDLE)0)
#define SetConsoleTextAttribute(console, colours) ((void)0)

#endif
