/* The C library's own functions, whatever the student has defined under the same names. They are
   looked up once, before any game, because dlsym is slow and must not run in a signal handler. */
#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOOK_UP(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

#define EACH_LIBC_FUNCTION(DO)                                                                    \
    DO(close) DO(dup2) DO(fcntl) DO(fflush) DO(fork) DO(getenv) DO(lseek) DO(memcpy) DO(memset)   \
    DO(open) DO(rand) DO(read) DO(setvbuf) DO(sigaction) DO(sigaltstack) DO(snprintf)             \
    DO(sprintf) DO(srand) DO(strcmp) DO(strcpy) DO(strlen) DO(strtol) DO(strtoull)                \
    DO(waitpid) DO(writev)

#define DECLARE_POINTER(name) __typeof__(&name) name##_;
extern struct Libc {
    EACH_LIBC_FUNCTION(DECLARE_POINTER)
} steplab_libc;

#define LIBC(name) steplab_libc.name##_
