/* Replaces the random numbers and some maths functions, so that a referee can rig them. A
   repeatable seed is supplied wherever the program does not choose its own. */
#define _GNU_SOURCE
#include <stdint.h>

#include "harness.h"
#include "steplab_libc.h"

enum { MAX_DRAWS_REPORTED = 2000 };

int steplab_is_refereed;
static uint64_t rng_state;
static char skewed[16];
static const char *rigged_words = "";

/* For a program that holds several edits. See runner/syntax/switch.rs. */
int steplab_edit;
static long turns_left;

static void turn(void) {
    if (--turns_left >= 0) return;
    steplab_report("{\"failure\":{\"kind\":\"TooManyTurns\"}}");
    exit(1);
}

/* A variable has the same name in C and in C++, and a function does not. */
void (*const steplab_turn)(void) = turn;

static unsigned split_mix(void) {
    uint64_t bits = rng_state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (unsigned)((bits ^ bits >> 31) >> 32);
}

unsigned long long steplab_set_up(const char *setup) {
    char *rest;
    unsigned long long seed = LIBC(strtoull)(setup, &rest, 10);
    steplab_is_refereed = *rest == ' ';
    rest += steplab_is_refereed;
    for (size_t length = 0; *rest > ' ' && length < sizeof skewed - 1;) skewed[length++] = *rest++;
    steplab_edit = (int)LIBC(strtol)(rest, &rest, 10);
    turns_left = LIBC(strtol)(rest, &rest, 10);
    rigged_words = rest;
    rng_state = seed;
    LIBC(srand)(split_mix());
    return seed;
}

int steplab_rigs(unsigned drawn, unsigned *word) {
    static int draws;
    if (!steplab_is_refereed || draws == MAX_DRAWS_REPORTED) return 0;
    draws++;
    steplab_report_number("draw", drawn);
    char *rest;
    *word = (unsigned)LIBC(strtoull)(rigged_words, &rest, 10);
    int has_word = rest != rigged_words;
    rigged_words = rest;
    return has_word;
}

int steplab_rigs_next(void) {
    char *rest;
    LIBC(strtoull)(rigged_words, &rest, 10);
    return steplab_is_refereed && rest != rigged_words;
}

REPLACEABLE int INSTEAD_OF(rand)(void) {
    int drawn = LIBC(rand)();
    unsigned word;
    return steplab_rigs((unsigned)drawn, &word) ? (int)(word * (RAND_MAX + 1ull) >> 32) : drawn;
}

/* Overrides the function behind std::random_device, by its mangled name in GCC's library. */
unsigned steplab_draw(void) __asm__(LINKED_INSTEAD_OF "_ZNSt13random_device9_M_getvalEv");
unsigned steplab_draw(void) {
    unsigned drawn = split_mix(), word;
    return steplab_rigs(drawn, &word) ? word : drawn;
}

/* The same function in Clang's library. */
unsigned steplab_draw_too(void) __asm__(LINKED_INSTEAD_OF "_ZNSt3__113random_deviceclEv");
unsigned steplab_draw_too(void) { return steplab_draw(); }

/* Reports a function's first call. Returns the factor to multiply its result by. */
static int skew_of(const char *name, int *is_reported) {
    if (steplab_is_refereed && !*is_reported) {
        char json[60];
        LIBC(snprintf)(json, sizeof json, "{\"library\":\"%s\"}", name);
        steplab_report(json);
        *is_reported = 1;
    }
    return LIBC(strcmp)(name, skewed) == 0 ? 2 : 1;
}

#ifdef _WIN32
#define USUAL(name) ({ extern __typeof__(INSTEAD_OF(name)) __real_##name; __real_##name; })
#else
#define USUAL(name) LOOK_UP(name)
#endif

#define WATCH(type, name, parameters, arguments)                          \
    REPLACEABLE type INSTEAD_OF(name) parameters {                        \
        static type(*usual) parameters;                                   \
        static int is_reported;                                           \
        if (!usual) usual = USUAL(name);                                  \
        return skew_of(#name, &is_reported) * usual arguments;            \
    }

WATCH(double, exp, (double x), (x))
WATCH(float, expf, (float x), (x))
WATCH(long double, expl, (long double x), (x))
WATCH(double, pow, (double x, double y), (x, y))
WATCH(float, powf, (float x, float y), (x, y))
WATCH(long double, powl, (long double x, long double y), (x, y))
WATCH(double, tgamma, (double x), (x))
