/* The program's random numbers, and the library's maths, either of which a referee may rig. A seed
   that the program chooses is left alone. Every other one is ours. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

enum { MAX_DRAWS_REPORTED = 2000 };

int steplab_is_refereed;
static uint64_t chance;
static char skewed[16];
static const char *rigged_words = "";

static unsigned split_mix(void) {
    uint64_t bits = chance += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return (unsigned)((bits ^ bits >> 31) >> 32);
}

unsigned long long steplab_set_up(const char *setup) {
    unsigned long long seed = 0;
    int length = 0;
    steplab_is_refereed = sscanf(setup, "%llu %15s%n", &seed, skewed, &length) == 2;
    rigged_words = setup + length;
    chance = seed;
    srand(split_mix());
    return seed;
}

int steplab_rigs(unsigned drawn, unsigned *word) {
    static int draws;
    if (!steplab_is_refereed || draws == MAX_DRAWS_REPORTED) return 0;
    draws++;
    steplab_report_number("draw", drawn);
    char *rest;
    *word = (unsigned)strtoul(rigged_words, &rest, 10);
    int has_word = rest != rigged_words;
    rigged_words = rest;
    return has_word;
}

/* These are weak, because a student may write a function of the same name. */

__attribute__((weak)) int rand(void) {
    static int (*usual)(void);
    if (!usual) usual = (int (*)(void))dlsym(RTLD_NEXT, "rand");
    int drawn = usual();
    unsigned word;
    return steplab_rigs((unsigned)drawn, &word) ? (int)(word >> 1) : drawn;
}

/* This is std::random_device's call, under its name in GCC's library. */
unsigned steplab_draw(void) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned steplab_draw(void) {
    unsigned drawn = split_mix(), word;
    return steplab_rigs(drawn, &word) ? word : drawn;
}

#ifdef __APPLE__
/* And in Clang's. */
unsigned steplab_draw_too(void) __asm__("__ZNSt3__113random_deviceclEv");
unsigned steplab_draw_too(void) { return steplab_draw(); }
#endif

/* Reports a function's first call. Gives the factor for its result. */
static int skew_of(const char *name, int *is_reported) {
    if (steplab_is_refereed && !*is_reported) {
        char json[60];
        int length = sprintf(json, STEPLAB_MARK "{\"library\":\"%s\"}\n", name);
        steplab_send(json, (size_t)length);
        *is_reported = 1;
    }
    return strcmp(name, skewed) == 0 ? 2 : 1;
}

#define WATCH(type, name, parameters, arguments)                          \
    __attribute__((weak)) type name parameters {                          \
        static type(*usual) parameters;                                   \
        static int is_reported;                                           \
        if (!usual) usual = (type(*) parameters)dlsym(RTLD_NEXT, #name);  \
        return skew_of(#name, &is_reported) * usual arguments;            \
    }

WATCH(double, exp, (double x), (x))
WATCH(float, expf, (float x), (x))
WATCH(long double, expl, (long double x), (x))
WATCH(double, pow, (double x, double y), (x, y))
WATCH(float, powf, (float x, float y), (x, y))
WATCH(long double, powl, (long double x, long double y), (x, y))
WATCH(double, tgamma, (double x), (x))
