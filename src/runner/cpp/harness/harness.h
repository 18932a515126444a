/* Declarations shared by the parts of the harness. The protocol is described in
   runner/report.rs. */
#pragma once

#include <stddef.h>

/* Students write functions of their own with names such as strlen, read and pow. The harness calls
   the C library's versions through `steplab_libc.h`, and its own replacements give way to the student's. */
#ifdef _WIN32
/* Weak symbols are unreliable there, so the linker is told which calls to redirect. */
#define REPLACEABLE
#define INSTEAD_OF(name) __wrap_##name
#define LINKED_INSTEAD_OF "__wrap_"
#else
#define REPLACEABLE __attribute__((weak))
#define INSTEAD_OF(name) name
#define LINKED_INSTEAD_OF SYMBOL_PREFIX
#endif

#ifdef __APPLE__
#define SYMBOL_PREFIX "_"
#else
#define SYMBOL_PREFIX ""
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Sends a question. Returns the answer, without the line limit at its start. */
const char *steplab_ask(const char *question);
void steplab_report(const char *json);
/* Writes text as a JSON string, in at most 6 * length + 3 bytes. Returns a pointer to its end. */
char *steplab_quote(char *json, const char *text, size_t length);
void steplab_print_error(const char *text, size_t length);
/* Reads a key, by asking for a whole new line and returning its first character. */
int steplab_typed_key(void);

void steplab_report_number(const char *name, long long number);

/* tracer.c has these. A program with no probes gets versions that do nothing, or only report. */
void steplab_start_tracer(int lines, const void *above_all_frames);
void steplab_allow(int lines);
void steplab_note_block(const volatile void *address, size_t size);
void steplab_note_free(const volatile void *address, size_t size);
void steplab_report_signal(const char *kind, const void *address, int is_address_known);

extern int steplab_is_refereed;
/* Parses the setup, and returns its seed. */
unsigned long long steplab_set_up(const char *setup);
/* Reports a random draw. Returns whether the referee has a replacement, which is put in *word. */
int steplab_rigs(unsigned drawn, unsigned *word);
/* Whether it has one for the next draw. */
int steplab_rigs_next(void);

long long steplab_milliseconds(void);
void steplab_pass_time(long long milliseconds);
void steplab_sleep(long long milliseconds);

#ifdef __cplusplus
}
#endif
