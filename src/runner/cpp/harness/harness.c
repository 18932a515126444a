/* Linked into a student's program to supply its input and its clock. A function here overrides the
   C library's function of the same name. */
#define _GNU_SOURCE
#include "harness.h"
#include "steplab_libc.h"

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

#ifndef STEPLAB_TRACES
void steplab_start_tracer(int lines, const void *top) { (void)lines, (void)top; }
void steplab_allow(int lines) { (void)lines; }
void steplab_note_block(const volatile void *address, size_t size) { (void)address, (void)size; }
void steplab_note_free(const volatile void *address, size_t size) { (void)address, (void)size; }

void steplab_report_signal(const char *kind, const void *address, int is_address_known) {
    (void)address, (void)is_address_known;
    char json[60];
    LIBC(snprintf)(json, sizeof json, "{\"failure\":{\"kind\":\"%s\"}}", kind);
    steplab_report(json);
}
#endif

/* Each system has its own. */
static long long bytes_printed(void);
static void send_report(const char *prefix, const char *json);
static ssize_t read_answer(char *buffer, size_t most);

void steplab_report(const char *json) {
    char prefix[40];
    LIBC(snprintf)(prefix, sizeof prefix, "\036steplab %lld ", bytes_printed());
    send_report(prefix, json);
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
        ssize_t got = read_answer(answer + length, LINE_BYTES - 1 - length);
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

REPLACEABLE int INSTEAD_OF(clock_gettime)(clockid_t clock, struct timespec *now) {
    (void)clock;
    long long milliseconds = steplab_milliseconds();
    now->tv_sec = start + milliseconds / 1000;
    now->tv_nsec = milliseconds % 1000 * 1000000;
    return 0;
}

REPLACEABLE int INSTEAD_OF(gettimeofday)(struct timeval *now, void *zone) {
    (void)zone;
    long long milliseconds = steplab_milliseconds();
    now->tv_sec = start + milliseconds / 1000;
    now->tv_usec = milliseconds % 1000 * 1000;
    return 0;
}

static long long seconds_since_1970(void) { return start + steplab_milliseconds() / 1000; }

REPLACEABLE clock_t INSTEAD_OF(clock)(void) { return steplab_milliseconds() * (CLOCKS_PER_SEC / 1000); }

REPLACEABLE int INSTEAD_OF(nanosleep)(const struct timespec *length, struct timespec *left) {
    (void)left;
    steplab_sleep(length->tv_sec * 1000LL + length->tv_nsec / 1000000);
    return 0;
}

/* Fills a new heap block with the pattern that stands for no value. */
static inline void *filled(void *address, size_t size) {
    enum { UNSET = 0xfe, MAX_UNSET_BYTES = 1 << 16 };
    /* On Windows, the C library allocates before the harness has begun. */
    if (address && size <= MAX_UNSET_BYTES && LIBC(memset)) LIBC(memset)(address, UNSET, size);
    return address;
}

static void start_game(const char *setup) {
    start = 1700000000 + (long long)(steplab_set_up(setup) % 1000000) * 100;
    steplab_report("\"started\"");
}

int __wrap_main(int count, char **words, char **variables);

#ifdef _WIN32
#include "steplab_windows.h"
#else
#include "steplab_unix.h"
#endif

/* Runs before any of the student's code. */
__attribute__((constructor(101))) static void begin(int count, char **words, char **variables) {
    find_libc();
    const char *setup = LIBC(getenv)("STEPLAB_SETUP");
    const char *lines = LIBC(getenv)("STEPLAB_LINES");
    if (!setup || !lines) _exit(1);
    keep_streams();
    redirect_console();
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
    int file = LIBC(open)("../arguments", O_RDONLY | O_BINARY);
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
