/* What the parts of the harness share. The reports and their answers are described in
   programs/report.rs. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define STEPLAB_MARK "\036steplab "

/* Sends a question, and gives the answer without the number of lines in front of it. */
const char *steplab_ask(const char *question);
void steplab_send(const char *text, size_t length);
/* Writes text as a JSON string, in at most 6 * length + 3 bytes. Gives its end. */
char *steplab_quote(char *json, const char *text, size_t length);
void steplab_print_error(const char *text, size_t length);
/* Asks for a line of its own, and gives its first letter. */
int steplab_typed_key(void);

void steplab_report_number(const char *name, long long number);

extern int steplab_is_refereed;
/* Gives the seed. */
unsigned long long steplab_set_up(const char *setup);
/* Reports a draw. Tells whether the referee has chosen a word to take its place. */
int steplab_rigs(unsigned drawn, unsigned *word);

long long steplab_milliseconds(void);
void steplab_pass_time(long long milliseconds);
void steplab_sleep(long long milliseconds);

#ifdef __cplusplus
}
#endif
