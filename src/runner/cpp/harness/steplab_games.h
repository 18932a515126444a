/* The part of steplab_unix.h that plays many games, each in a child process. */

static int is_damaged;

#if defined(__linux__) && defined(__GLIBC__)
/* Copying a process takes far longer than a small program's run. So a program that can change
   nothing but its own variables runs in the memory of this process, and they are reset afterwards.
   runner/cpp/sharing.rs decides which programs those are. */
#include <stdio_ext.h>

enum { MAX_VARIABLE_BYTES = 1 << 18, STACK_GAP = 1 << 16 };
extern char __data_start[], _end[];
static int is_shared, has_finished;

void __real_exit(int code) __attribute__((noreturn));

/* The C library's own exit would shut down the streams that the next game needs. */
__attribute__((noreturn)) void __wrap_exit(int code) {
    if (!is_shared) __real_exit(code);
    has_finished = 1;
    _exit(code);
}

__attribute__((noinline, noreturn)) static void play_shared(const char *setup, int count, char **words, char **variables) {
    /* A program that writes past the end of an array must not reach the parent's variables. */
    char gap[STACK_GAP];
    __asm__ volatile("" : : "r"(gap));
    is_shared = 1;
    start_game(setup);
    __wrap_exit(__wrap_main(count, words, variables));
}

/* Returns the child's id once it has ended, or 0 if the program has too many variables to reset. */
static pid_t share_memory(const char *setup, int count, char **words, char **variables) {
    static char *saved;
    char *after_buffers = (char *)(&steplab_buffers + 1);
    size_t before = (uintptr_t)&steplab_buffers - (uintptr_t)__data_start;
    size_t after = (uintptr_t)_end - (uintptr_t)after_buffers;
    if (before + after > MAX_VARIABLE_BYTES) return 0;
    if (!saved) {
        saved = LOOK_UP(malloc)(before + after);
        if (!saved) return 0;
        LIBC(memcpy)(saved, __data_start, before);
        LIBC(memcpy)(saved + before, after_buffers, after);
    }
    /* The program may overwrite any global variable. */
    char *own_saved = saved;
    __typeof__(&memcpy) copy = LIBC(memcpy);
    pid_t game = vfork();
    if (game == 0) play_shared(setup, count, words, variables);
    int is_sound = has_finished == 1;
    copy(__data_start, own_saved, before);
    copy(after_buffers, own_saved + before, after);
    /* A crash may have damaged more than that. */
    is_damaged = !is_sound;
    __fpurge(stdin);
    clearerr(stdin);
    return game;
}
#else
#define share_memory(...) 0
#endif

/* Returns a game's setup, in the child process only. */
static const char *serve_games(int count, char **words, char **variables) {
    for (;;) {
        const char *setup = LIBC(strcpy)(steplab_buffers.setup, next_answer());
        int may_share = setup[0] == 's';
        if (may_share) setup += sizeof "shared";
        pid_t game = may_share ? share_memory(setup, count, words, variables) : 0;
        if (game == 0) game = LIBC(fork)();
        if (game == 0) return setup;
        int status;
        if (game < 0 || LIBC(waitpid)(game, &status, 0) < 0) _exit(1);
        if (WIFSIGNALED(status)) steplab_report_number("signal", WTERMSIG(status));
        if (is_damaged) _exit(1);
        steplab_report("\"over\"");
    }
}
