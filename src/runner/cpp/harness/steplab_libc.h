/* The C library's own functions, whatever the student has defined under the same names. They are
   looked up once, before any game, because that is slow and must not be done in a signal handler. */
#pragma once

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ON_EVERY_SYSTEM(DO)                                                                       \
    DO(fflush) DO(getenv) DO(memcpy) DO(memset) DO(rand) DO(setvbuf) DO(srand) DO(strcmp)         \
    DO(strcpy) DO(strlen) DO(strtol)
#define DIFFERENT_ON_WINDOWS(DO) DO(close) DO(open) DO(read) DO(snprintf) DO(sprintf) DO(strtoull)

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#ifdef _UCRT
#define C_LIBRARY "ucrtbase.dll"
#else
#define C_LIBRARY "msvcrt.dll"
#endif
#define LOOK_UP(name) ((__typeof__(&name))(void *)GetProcAddress(GetModuleHandleA(C_LIBRARY), #name))
#define ONLY_ON_UNIX(DO)

#else
#include <dlfcn.h>
#include <sys/uio.h>
#include <sys/wait.h>

#define O_BINARY 0
#define LOOK_UP(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define ONLY_ON_UNIX(DO) DO(dup2) DO(fcntl) DO(fork) DO(lseek) DO(sigaction) DO(sigaltstack) DO(waitpid) DO(writev)
#endif

#define DECLARE_POINTER(name) __typeof__(&name) name##_;
extern struct Libc {
    ON_EVERY_SYSTEM(DECLARE_POINTER) DIFFERENT_ON_WINDOWS(DECLARE_POINTER) ONLY_ON_UNIX(DECLARE_POINTER)
} steplab_libc;

#define LIBC(name) steplab_libc.name##_
#define FIND(name) LIBC(name) = LOOK_UP(name);

static inline void find_libc(void) {
    ON_EVERY_SYSTEM(FIND) ONLY_ON_UNIX(FIND)
#ifdef _WIN32
    LIBC(close) = _close, LIBC(open) = _open, LIBC(read) = _read, LIBC(strtoull) = _strtoui64;
    LIBC(snprintf) = __mingw_snprintf, LIBC(sprintf) = __mingw_sprintf;
#else
    DIFFERENT_ON_WINDOWS(FIND)
#endif
}
