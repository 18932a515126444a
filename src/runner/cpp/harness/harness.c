/* Linked into a student's program to supply its input and its clock. A function here overrides the
   C library's function of the same name. */
#define _GNU_SOURCE
#include "harness.h"
#include "steplab_libc.h"

#include <errno.h>
#include <stdint.h>
#include <sys/time.h>
#include <time.h>

enum { TYPING_MILLISECONDS = 1000, READINGS_PER_REPORT = 10, LINE_BYTES = 1 << 17 };

/* These are together, so that they can be left out when the variables are reset for a new game.
   They follow the student's variables, so the first takes the damage when an array overflows. */
struct {
    char spare_stack[1 << 17];
    char answer[LINE_BYTES], typed[LINE_BYTES], setup[LINE_BYTES];
    char arguments[1 << 16], *words[1 << 10];
} steplab_buffers;

struct Libc steplab_libc;

static long long start;
static long long elapsed;
/* How often the clock has been read since the last question. */
static int readings;

REPLACEABLE void steplab_start_tracer(int lines, const void *top) { (void)lines, (void)top; }
REPLACEABLE void steplab_allow(int lines) { (void)lines; }
REPLACEABLE void steplab_note_block(const volatile void *address, size_t size) { (void)address, (void)size; }

/* The harness keeps its own copies, so the program may close or reopen its standard streams. */
static int answers, output, reports;

static void keep_streams(void) {
    answers = LIBC(fcntl)(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    output = LIBC(fcntl)(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    reports = LIBC(fcntl)(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    /* Other processes that the program starts must not write among the reports. */
    LIBC(dup2)(LIBC(open)("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
}

/* Uses a single write, so that the reports of two threads do not mix. */
void steplab_report(const char *json) {
    char prefix[40];
    int length = LIBC(snprintf)(prefix, sizeof prefix, "\036steplab %lld ", (long long)LIBC(lseek)(output, 0, SEEK_END));
    struct iovec parts[] = {{prefix, (size_t)length}, {(char *)json, LIBC(strlen)(json)}, {"\n", 1}};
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

void steplab_report_number(const char *name, long long number) {
    char json[80];
    LIBC(snprintf)(json, sizeof json, "{\"%s\":%lld}", name, number);
    steplab_report(json);
}

static const char *next_answer(void) {
    char *answer = steplab_buffers.answer;
    size_t length = 0;
    while (length == 0 || answer[length - 1] != '\n') {
        ssize_t got = LIBC(read)(answers, answer + length, LINE_BYTES - 1 - length);
        if (got <= 0) _exit(1);
        length += (size_t)got;
    }
    answer[length] = '\0';
    return answer;
}

const char *steplab_ask(const char *question) {
    LIBC(fflush)(stdout);
    steplab_report(question);
    const char *answer = next_answer();
    if (answer[0] == '!') _exit(0);
    readings = 0;
    char *rest;
    steplab_allow((int)LIBC(strtol)(answer, &rest, 10));
    return rest + 1;
}

char *steplab_quote(char *json, const char *text, size_t length) {
    *json++ = '"';
    for (size_t index = 0; index < length; index++) {
        unsigned char byte = (unsigned char)text[index];
        if (byte < ' ' || byte == '"' || byte == '\\') {
            json += LIBC(sprintf)(json, "\\u%04x", byte);
        } else {
            *json++ = (char)byte;
        }
    }
    return json + LIBC(sprintf)(json, "\"");
}

/* The console */

void steplab_print_error(const char *text, size_t length) {
    enum { AT_A_TIME = 500 };
    char json[6 * AT_A_TIME + 40] = "{\"stderr\":";
    char *after_name = json + LIBC(strlen)(json);
    for (size_t done = 0; done < length; done += AT_A_TIME) {
        size_t count = length - done < AT_A_TIME ? length - done : AT_A_TIME;
        LIBC(strcpy)(steplab_quote(after_name, text + done, count), "}");
        steplab_report(json);
    }
}

static const char *typed_line(void) {
    if (steplab_is_refereed) elapsed += TYPING_MILLISECONDS;
    return steplab_ask("\"read\"");
}

int steplab_typed_key(void) {
    const char *line = typed_line();
    return line[0] == '\n' ? EOF : line[1] == '\n' ? '\r' : (unsigned char)line[1];
}

static int typed_byte(void) {
    static const char *unread = "";
    static int has_ended;
    if (*unread == '\0' && !has_ended) {
        /* Copy the line, because a frame's answer may overwrite it before it is fully read. */
        char *line = steplab_buffers.typed;
        LIBC(strcpy)(line, typed_line());
        has_ended = line[0] != '>';
        if (has_ended) line[LIBC(strlen)(line) - 1] = '\0';
        unread = line + (line[0] != '\0');
    }
    return *unread == '\0' ? EOF : (unsigned char)*unread++;
}

static ssize_t read_typed(void *unused, char *buffer, size_t most) {
    (void)unused;
    size_t count = 0;
    while (count < most && (count == 0 || buffer[count - 1] != '\n')) {
        int byte = typed_byte();
        if (byte == EOF) break;
        buffer[count++] = (char)byte;
    }
    return (ssize_t)count;
}

static ssize_t write_error(void *unused, const char *text, size_t length) {
    (void)unused;
    steplab_print_error(text, length);
    return (ssize_t)length;
}

#if defined(__GLIBC__)
static void redirect_console(void) {
    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_typed});
    stderr = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_error});
}
#elif defined(__APPLE__)
static int read_int(void *unused, char *to, int most) { return (int)read_typed(unused, to, most); }
static int write_int(void *unused, const char *text, int n) { return (int)write_error(unused, text, n); }

static void redirect_console(void) {
    stdin = fropen(NULL, read_int);
    stderr = fwopen(NULL, write_int);
}
#else
#error "steplab cannot give input to programs that use this C library"
#endif

/* The clock. Each reading advances it by a millisecond, so that a busy-wait loop ends. */

long long steplab_milliseconds(void) {
    if (steplab_is_refereed && ++readings % READINGS_PER_REPORT == 0) {
        steplab_report_number("sleep", READINGS_PER_REPORT);
    }
    return ++elapsed;
}

void steplab_pass_time(long long milliseconds) { elapsed += milliseconds; }

void steplab_sleep(long long milliseconds) {
    if (milliseconds < 0) return;
    elapsed += milliseconds;
    steplab_report_number("sleep", milliseconds);
}

REPLACEABLE int clock_gettime(clockid_t clock, struct timespec *now) {
    (void)clock;
    long long milliseconds = steplab_milliseconds();
    now->tv_sec = start + milliseconds / 1000;
    now->tv_nsec = milliseconds % 1000 * 1000000;
    return 0;
}

REPLACEABLE int gettimeofday(struct timeval *now, void *zone) {
    (void)zone;
    long long milliseconds = steplab_milliseconds();
    now->tv_sec = start + milliseconds / 1000;
    now->tv_usec = milliseconds % 1000 * 1000;
    return 0;
}

REPLACEABLE time_t time(time_t *copy) {
    time_t now = start + steplab_milliseconds() / 1000;
    if (copy) *copy = now;
    return now;
}

REPLACEABLE clock_t clock(void) { return steplab_milliseconds() * (CLOCKS_PER_SEC / 1000); }

REPLACEABLE int nanosleep(const struct timespec *length, struct timespec *left) {
    (void)left;
    steplab_sleep(length->tv_sec * 1000LL + length->tv_nsec / 1000000);
    return 0;
}

REPLACEABLE int usleep(useconds_t microseconds) {
    steplab_sleep(microseconds / 1000);
    return 0;
}

REPLACEABLE unsigned sleep(unsigned seconds) {
    steplab_sleep(seconds * 1000LL);
    return 0;
}

/* Crashes */

REPLACEABLE void steplab_report_signal(const char *kind, const void *address, int is_address_known) {
    (void)address, (void)is_address_known;
    char json[60];
    LIBC(snprintf)(json, sizeof json, "{\"failure\":{\"kind\":\"%s\"}}", kind);
    steplab_report(json);
}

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

static void start_game(const char *setup) {
    start = 1700000000 + (long long)(steplab_set_up(setup) % 1000000) * 100;
    steplab_report("\"started\"");
}

int __wrap_main(int count, char **words, char **variables);

#include "steplab_games.h"

/* Runs before any of the student's code. */
__attribute__((constructor(101))) static void begin(int count, char **words, char **variables) {
#define FIND(name) LIBC(name) = LOOK_UP(name);
    EACH_LIBC_FUNCTION(FIND)
    const char *setup = LIBC(getenv)("STEPLAB_SETUP");
    const char *lines = LIBC(getenv)("STEPLAB_LINES");
    if (!setup || !lines) _exit(1);
    keep_streams();
    if (!LIBC(getenv)("STEPLAB_REAL_STREAMS")) redirect_console();
    LIBC(setvbuf)(stdout, NULL, _IONBF, 0);
    LIBC(setvbuf)(stderr, NULL, _IONBF, 0);
    catch_crashes();
    /* What comes after this line is done again for every game. */
    if (LIBC(strcmp)(setup, "games") == 0) setup = serve_games(count, words, variables);
    start_game(setup);
    steplab_start_tracer((int)LIBC(strtol)(lines, NULL, 10), words);
}

/* The linker starts the program here, so that each game can have its own arguments. */
#ifdef __APPLE__
#define __real_main main
#endif
int __real_main(int count, char **words, char **variables);

int __wrap_main(int count, char **words, char **variables) {
    char *text = steplab_buffers.arguments, **own_words = steplab_buffers.words;
    int file = LIBC(open)("../arguments", O_RDONLY);
    ssize_t length = file < 0 ? 0 : LIBC(read)(file, text, sizeof steplab_buffers.arguments - 1);
    if (file >= 0) LIBC(close)(file);
    own_words[0] = words[0];
    for (char *word = text; word < text + length && count + 1 < 1 << 10; word += LIBC(strlen)(word) + 1) {
        own_words[count++] = word;
    }
    own_words[count] = NULL;
    steplab_note_block(own_words, (size_t)(count + 1) * sizeof *own_words);
    for (char **word = own_words; *word; word++) steplab_note_block(*word, LIBC(strlen)(*word) + 1);
    return __real_main(count, own_words, variables);
}

#ifdef STEPLAB_FILLS_BLOCKS
/* Fills each new heap block with the pattern that stands for no value. The linker redirects the
   student's calls to malloc and new to these functions. */

enum { UNSET = 0xfe, MAX_UNSET_BYTES = 1 << 16 };

static void *filled(void *address, size_t size) {
    if (address && size <= MAX_UNSET_BYTES) LIBC(memset)(address, UNSET, size);
    return address;
}

void *__real_malloc(size_t size);
/* These are weak, because a C program is linked without the C++ library. */
__attribute__((weak)) void *__real__Znwm(size_t size);
__attribute__((weak)) void *__real__Znam(size_t size);

void *__wrap_malloc(size_t size) { return filled(__real_malloc(size), size); }
void *__wrap__Znwm(size_t size) { return filled(__real__Znwm(size), size); }
void *__wrap__Znam(size_t size) { return filled(__real__Znam(size), size); }
#endif
