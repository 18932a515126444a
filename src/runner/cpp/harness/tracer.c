/* Reports the calls and the memory of a program that has probes. runner/memory/ turns those into
   variables and objects. */
#define _GNU_SOURCE
#include "harness.h"
#include "steplab_libc.h"

#include <errno.h>
#ifndef _WIN32
#include <pthread.h>
#include <sys/resource.h>
#endif

typedef unsigned long long Word;

/* The parts of a probe's tag. These must match runner/memory/tag.rs. */
enum { ENTER, LINE, RETURN, DESTROY, KIND = 3, MAY_BLOCK = 4, REPEATS = 8, FILE_SHIFT = 4, LINE_SHIFT = 10 };
enum { MAX_DEPTH = 1000, BATCH_BYTES = 30000, EAGER_PROBES = 1000, USUAL_STACK_BYTES = 8 << 20 };
/* Comparing this much takes a few seconds. */
static const Word MAX_WORDS_COMPARED = 20000000000;

#include "steplab_probe.h"

typedef struct {
    /* As the prologue left them. Later, one that holds the place of a variable may be reused. */
    Word registers[REGISTERS];
    Word top, bottom, serial, tag, last_pc, step_pc, first_argument, result_address, has_new_registers;
} Frame;

/* Calls are followed while it watches, and reported while there are lines left as well. */
int steplab_is_watching;
Word steplab_last_tag;
static int lines_left, is_tracing;
static Frame frames[MAX_DEPTH + 1];
static int depth, first_unreported;
static Word serials, probes, lowest_address;

#ifdef _WIN32
/* There, a variable for each thread would be allocated in the middle of a probe. */
static DWORD main_thread;
static int is_main_thread(void) { return GetCurrentThreadId() == main_thread; }
#else
static __thread int is_this_thread_main;
static int is_main_thread(void) { return is_this_thread_main; }
#endif

static char events[BATCH_BYTES + 1000] = "{\"machine\":[";
static char *const first_event = events + sizeof "{\"machine\":[" - 1;
static char *next_event = first_event;

/* Other threads allocate memory too. */
static char is_locked;
static void lock(void) { while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) {} }
static void unlock(void) { __atomic_clear(&is_locked, __ATOMIC_RELEASE); }

static void add_text(const char *text) { while (*text) *next_event++ = *text++; }

static void send_events(void) {
    if (next_event == first_event) return;
    int error = errno;
    next_event--;
    add_text("]}");
    *next_event = '\0';
    steplab_report(events);
    next_event = first_event;
    errno = error;
}

static void add_event(const char *name, const Word *numbers, int count) {
    add_text(count == 0 ? "\"" : "{\"");
    add_text(name);
    add_text(count == 0 ? "\"" : count == 1 ? "\":" : "\":[");
    for (int index = 0; index < count; index++) {
        char digits[22], *first = digits + sizeof digits;
        Word number = numbers[index];
        *--first = '\0';
        do *--first = (char)('0' + number % 10); while ((number /= 10) > 0);
        if (index > 0) *--first = ',';
        add_text(first);
    }
    add_text(count == 0 ? "," : count == 1 ? "}," : "]},");
    if (next_event > events + BATCH_BYTES) send_events();
}

#include "steplab_memory.h"

void steplab_note_block(const volatile void *address, size_t size) {
    if (!steplab_is_watching || !address) return;
    lock();
    watch((Word)address, size, 1);
    add_event("allocate", (Word[]){(Word)address, size}, 2);
    unlock();
}

void steplab_note_free(const volatile void *address, size_t size) {
    if (!steplab_is_watching || !address) return;
    lock();
    watch((Word)address, size, -1);
    add_event("free", (Word[]){(Word)address}, 1);
    unlock();
}

static void stop(const char *report) {
    steplab_is_watching = is_tracing = 0;
    steplab_last_tag = depth > 0 ? frames[depth - 1].tag : 0;
    send_events();
    if (report) steplab_report(report);
}

void steplab_allow(int lines) {
    lines_left = lines;
    if (is_tracing && lines == 0) stop(NULL);
    is_tracing = steplab_is_watching && lines > 0;
}

static void add_state(Word stack_pointer) {
    for (; first_unreported < depth; first_unreported++) {
        Frame *frame = &frames[first_unreported];
        add_event("frame", (Word[]){(Word)first_unreported, frame->serial, frame->step_pc, frame->tag, frame->bottom, frame->top}, 6);
        if (frame->has_new_registers) add_event("registers", frame->registers, REGISTERS);
        frame->has_new_registers = 0;
    }
    add_memory(lowest_address = stack_pointer);
}

static void move(Frame *frame, const Word *registers) {
    if ((frame->tag & KIND) == ENTER) {
        for (int index = 0; index < REGISTERS; index++) frame->registers[index] = registers[index];
        frame->has_new_registers = 1;
    }
    frame->bottom = registers[STACK_POINTER];
    frame->step_pc = registers[PROGRAM_COUNTER];
}

static void enter(const Word *registers, Word tag) {
    Frame *frame = &frames[depth++];
    frame->top = frame->bottom = registers[STACK_POINTER] + PUSHED_BY_CALL;
    frame->serial = ++serials, frame->tag = tag, frame->has_new_registers = 0;
    frame->last_pc = frame->step_pc = registers[PROGRAM_COUNTER];
    frame->first_argument = registers[FIRST_ARGUMENT], frame->result_address = registers[RESULT_ADDRESS];
    if (first_unreported >= depth) first_unreported = depth - 1;
    if (depth > MAX_DEPTH) stop(is_tracing ? "{\"full\":\"depth\"}" : NULL);
}

static int may_report(void) {
    if (!is_tracing) return 0;
    if (lines_left-- == 0) stop("{\"full\":\"lines\"}");
    else if (has_too_many_pages || words_compared > MAX_WORDS_COMPARED) stop("{\"full\":\"size\"}");
    return is_tracing;
}

static void observe(const Word *registers, const Word *vectors, Word tag) {
    Word stack_pointer = registers[STACK_POINTER], pc = registers[PROGRAM_COUNTER];
    /* An exception or longjmp leaves calls without returning from them. */
    Word lowest_top = stack_pointer + PUSHED_BY_CALL + ((tag & KIND) == ENTER);
    while (depth > 0 && frames[depth - 1].top < lowest_top) depth--;
    if ((tag & KIND) == ENTER) {
        enter(registers, tag);
        return;
    }
    if (depth == 0) return;
    Frame *frame = &frames[depth - 1];
    if (first_unreported >= depth) first_unreported = depth - 1;
    if ((tag & KIND) == LINE) {
        /* A jump backwards within one line is the next turn of a loop. */
        int is_next_turn = (tag & REPEATS) && pc <= frame->last_pc;
        int is_step = is_next_turn || tag >> FILE_SHIFT != frame->tag >> FILE_SHIFT || (frame->tag & KIND) == ENTER;
        frame->last_pc = pc;
        if (is_step) {
            move(frame, registers);
            frame->tag = tag;
            if (may_report()) add_state(stack_pointer), add_event("line", NULL, 0);
        }
    } else if ((tag & KIND) == RETURN) {
        if ((frame->tag & KIND) == ENTER) move(frame, registers);
        frame->tag = tag;
        if (may_report()) {
            add_state(stack_pointer);
            Word result[] = {registers[0], registers[1], frame->result_address, vectors[0], vectors[2], vectors[4], vectors[6]};
            add_event("return", result, sizeof result / sizeof *result);
        }
        depth--;
    } else if (is_tracing) {
        add_state(stack_pointer);
        add_event("destroy", &registers[FIRST_ARGUMENT], 1);
    }
    /* A loop in a macro makes no steps, and one with no code at all has no probe either. */
    if (is_tracing && ((tag & MAY_BLOCK) || ++probes < EAGER_PROBES || probes % EAGER_PROBES == 0)) send_events();
}

static void fail(const char *kind, const char *detail, Word address);

CALLED_BY_PROBE void steplab_observe(const Word *registers, const Word *vectors) {
    Word tag = (unsigned)registers[TAG];
    if (!is_main_thread()) return;
    if (!steplab_is_watching) {
        steplab_last_tag = tag;
        return;
    }
    /* Our stack is larger than usual, but a program that would overflow the usual one must crash. */
    Word top = depth > 0 ? frames[depth - 1].top : 0;
    if ((tag & KIND) == LINE && top > registers[STACK_POINTER] + USUAL_STACK_BYTES) {
        frames[depth - 1].tag = tag;
        fail("large-frame", "", 0);
    }
    lock();
    observe(registers, vectors, tag);
    unlock();
}

/* Crashes */

static void fail(const char *kind, const char *detail, Word address) {
    if (is_tracing && is_main_thread() && depth > 0) {
        if (first_unreported >= depth) first_unreported = depth - 1;
        add_state(lowest_address ? lowest_address : stack_top);
        add_text("\"sync\",");
    }
    if (steplab_is_watching) stop(NULL);
    char json[400];
    int length = LIBC(snprintf)(json, sizeof json, "{\"failure\":{\"kind\":\"%s\",\"detail\":\"%s\",\"address\":%llu", kind, detail, address);
    const char *place = steplab_last_tag && is_main_thread() ? ",\"file\":\"%llu\",\"line\":%llu}}" : "}}";
    Word file = steplab_last_tag % (1 << LINE_SHIFT) >> FILE_SHIFT;
    LIBC(snprintf)(json + length, sizeof json - (size_t)length, place, file, steplab_last_tag >> LINE_SHIFT);
    steplab_report(json);
    _exit(1);
}

void steplab_report_signal(const char *kind, const void *at, int is_known) {
    Word address = LIBC(strcmp)(kind, "SIGSEGV") == 0 ? (Word)at : 0;
#ifdef _WIN32
    /* Windows names an overflow itself, and its stack is too near address 0 to tell by distance. */
    int is_overflow = 0;
#else
    int is_overflow = address < stack_top && stack_top - address < 2 * sizeof stack_copy;
#endif
    int is_null = LIBC(strcmp)(kind, "SIGSEGV") == 0 && address < 4096 && is_known;
    fail(is_overflow ? "StackOverflowError" : kind, is_null ? "at a null pointer, or a number that is no address" : "", address);
}

/* The probes put these two in the place of the sanitizer's own handlers. */
void steplab_divrem_overflow_abort(void) { fail("SIGFPE", "", 0); }

void steplab_out_of_bounds_abort(const void *unused, Word index) {
    (void)unused;
    char detail[40];
    LIBC(snprintf)(detail, sizeof detail, "index %d", (int)index);
    fail("out-of-bounds", detail, 0);
}

/* The heap */

#ifdef STEPLAB_SANITIZES
const char *__asan_get_report_description(void);
size_t __sanitizer_get_allocated_size(const volatile void *address);
int __sanitizer_get_ownership(const volatile void *address);
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));

void __asan_on_error(void) { fail(__asan_get_report_description(), "", 0); }

static void note_any_free(const volatile void *address) {
    if (steplab_is_watching && __sanitizer_get_ownership(address)) steplab_note_free(address, __sanitizer_get_allocated_size(address));
}

static void watch_heap(void) { __sanitizer_install_malloc_and_free_hooks(steplab_note_block, note_any_free); }

#elif defined(__GLIBC__)
#include <malloc.h>
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void __libc_free(void *address);

/* A block is unwatched by its usable size, so the rest of that size must be watched too. */
static void *noted(void *address, size_t size) {
    if (!steplab_is_watching || !address) return address;
    lock();
    watch((Word)address, malloc_usable_size(address), 1);
    add_event("allocate", (Word[]){(Word)address, size}, 2);
    unlock();
    return address;
}

REPLACEABLE void *malloc(size_t size) { return noted(__libc_malloc(size), size); }
REPLACEABLE void *calloc(size_t count, size_t size) { return noted(__libc_calloc(count, size), count * size); }
REPLACEABLE void *realloc(void *old, size_t size) {
    steplab_note_free(old, malloc_usable_size(old));
    return noted(__libc_realloc(old, size), size);
}
REPLACEABLE void free(void *address) {
    steplab_note_free(address, malloc_usable_size(address));
    __libc_free(address);
}

static void watch_heap(void) {}
#else
static void watch_heap(void) {}
#endif

/* steplab has written where the global variables are, relative to steplab_probe. */
static void watch_globals(Word base) {
    int file = LIBC(open)("../build/globals", O_RDONLY | O_BINARY);
    for (Word range[2]; LIBC(read)(file, range, sizeof range) == sizeof range;) watch(base + range[0], range[1], 1);
    LIBC(close)(file);
}

void steplab_probe(void);

#ifdef _WIN32
static void prepare_main_thread(const void *unused) {
    (void)unused;
    main_thread = GetCurrentThreadId();
    stack_top = (Word)((NT_TIB *)NtCurrentTeb())->StackBase;
}
#else
static void leave_fork(void) { steplab_is_watching = is_tracing = 0; }

static void prepare_main_thread(const void *above_all_frames) {
    is_this_thread_main = 1;
    stack_top = (Word)above_all_frames / 8 * 8;
    /* The sanitizer makes frames larger, which must not end a recursion that is deep but sound. */
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = limit.rlim_max < sizeof stack_copy ? limit.rlim_max : sizeof stack_copy;
    setrlimit(RLIMIT_STACK, &limit);
    pthread_atfork(NULL, NULL, leave_fork);
}
#endif

void steplab_start_tracer(int lines, const void *above_all_frames) {
    prepare_main_thread(above_all_frames);
    if (lines == 0 && !LIBC(getenv)("STEPLAB_TRACES_LATER")) return;
    add_event("base", (Word[]){(Word)steplab_probe}, 1);
    watch_globals((Word)steplab_probe);
    watch_heap();
    steplab_is_watching = 1;
    steplab_allow(lines);
}
