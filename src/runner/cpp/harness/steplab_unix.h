/* The part of harness.c that is written for Linux and macOS. */

#include <errno.h>

/* The harness keeps its own copies, so the program may close or reopen its standard streams. */
static int answers, output, reports;

static void keep_streams(void) {
    answers = LIBC(fcntl)(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    output = LIBC(fcntl)(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    reports = LIBC(fcntl)(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    /* Other processes that the program starts must not write among the reports. */
    LIBC(dup2)(LIBC(open)("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
}

static long long bytes_printed(void) { return LIBC(lseek)(output, 0, SEEK_END); }

static ssize_t read_answer(char *buffer, size_t most) { return LIBC(read)(answers, buffer, most); }

/* Uses a single write, so that the reports of two threads do not mix. */
static void send_report(const char *prefix, const char *json) {
    struct iovec parts[] = {{(char *)prefix, LIBC(strlen)(prefix)}, {(char *)json, LIBC(strlen)(json)}, {"\n", 1}};
    for (int first = 0; first < 3;) {
        ssize_t sent = LIBC(writev)(reports, parts + first, 3 - first);
        if (sent < 0 && errno != EINTR) _exit(1);
        /* A signal can interrupt a long write, as when the process is suspended. */
        for (; first < 3 && sent >= (ssize_t)parts[first].iov_len; first++) sent -= (ssize_t)parts[first].iov_len;
        if (first < 3 && sent > 0) {
            parts[first].iov_base = (char *)parts[first].iov_base + sent;
            parts[first].iov_len -= (size_t)sent;
        }
    }
}

static ssize_t write_error(void *unused, const char *text, size_t length) {
    (void)unused;
    steplab_print_error(text, length);
    return (ssize_t)length;
}

#if defined(__GLIBC__)
static void redirect_console(void) {
    if (LIBC(getenv)("STEPLAB_REAL_STREAMS")) return;
    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_typed});
    stderr = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_error});
}
#elif defined(__APPLE__)
static int read_int(void *unused, char *to, int most) { return (int)read_typed(unused, to, most); }
static int write_int(void *unused, const char *text, int n) { return (int)write_error(unused, text, n); }

static void redirect_console(void) {
    if (LIBC(getenv)("STEPLAB_REAL_STREAMS")) return;
    stdin = fropen(NULL, read_int);
    stderr = fwopen(NULL, write_int);
}
#else
#error "steplab cannot give input to programs that use this C library"
#endif

REPLACEABLE time_t time(time_t *copy) {
    time_t now = seconds_since_1970();
    if (copy) *copy = now;
    return now;
}

REPLACEABLE int usleep(useconds_t microseconds) {
    steplab_sleep(microseconds / 1000);
    return 0;
}

REPLACEABLE unsigned sleep(unsigned seconds) {
    steplab_sleep(seconds * 1000LL);
    return 0;
}

/* A call from inside a library on macOS never comes to the functions above. So libc++'s own sleep
   and clocks are replaced too, by their mangled names. */
#define OF_LIBCXX(name) __asm__(SYMBOL_PREFIX "_ZNSt3__1" name)
void steplab_sleep_for(const long long *nanoseconds) OF_LIBCXX("11this_thread9sleep_forERKNS_6chrono8durationIxNS_5ratioILl1ELl1000000000EEEEE");
long long steplab_system_clock(void) OF_LIBCXX("6chrono12system_clock3nowEv");
long long steplab_steady_clock(void) OF_LIBCXX("6chrono12steady_clock3nowEv");

void steplab_sleep_for(const long long *nanoseconds) { steplab_sleep(*nanoseconds / 1000000); }
long long steplab_system_clock(void) { return (start * 1000 + steplab_milliseconds()) * 1000; }
long long steplab_steady_clock(void) { return steplab_system_clock() * 1000; }

static void report_crash(int number, siginfo_t *signal, void *context) {
    (void)context;
    /* On an older kernel, the sandbox turns the signal from abort into SIGSYS. */
    int is_abort = number == SIGABRT || number == SIGSYS, is_trap = number == SIGILL || number == SIGTRAP;
    const char *kind = number == SIGFPE ? "SIGFPE" : is_abort ? "SIGABRT" : is_trap ? "SIGILL" : "SIGSEGV";
    steplab_report_signal(kind, signal->si_addr, signal->si_code == SEGV_MAPERR);
    _exit(1);
}

static void catch_crashes(void) {
    /* The handler needs its own stack, because the crash may be a stack overflow. */
    stack_t stack = {.ss_sp = steplab_buffers.spare_stack, .ss_size = sizeof steplab_buffers.spare_stack};
    LIBC(sigaltstack)(&stack, NULL);
    struct sigaction action = {.sa_sigaction = report_crash, .sa_flags = SA_ONSTACK | SA_SIGINFO};
    LIBC(sigaction)(SIGBUS, &action, NULL);
    LIBC(sigaction)(SIGTRAP, &action, NULL);
    LIBC(sigaction)(SIGSEGV, &action, NULL);
    LIBC(sigaction)(SIGFPE, &action, NULL);
    LIBC(sigaction)(SIGABRT, &action, NULL);
    LIBC(sigaction)(SIGILL, &action, NULL);
    LIBC(sigaction)(SIGSYS, &action, NULL);
}

#ifdef STEPLAB_FILLS_BLOCKS
/* The linker redirects the student's calls to malloc and new to these functions. */
void *__real_malloc(size_t size);
/* These are weak, because a C program is linked without the C++ library. */
__attribute__((weak)) void *__real__Znwm(size_t size);
__attribute__((weak)) void *__real__Znam(size_t size);

void *__wrap_malloc(size_t size) { return filled(__real_malloc(size), size); }
void *__wrap__Znwm(size_t size) { return filled(__real__Znwm(size), size); }
void *__wrap__Znam(size_t size) { return filled(__real__Znam(size), size); }
#endif

#include "steplab_games.h"
