/* The part of harness.c that is written for Windows. The linker redirects the calls that
   runner/cpp/system.rs lists to the functions here whose names start with __wrap_. */

#include <malloc.h>

/* The harness keeps its own copies, so the program may close or reopen its standard streams. */
static HANDLE answers, output, reports;
/* What the C library reads and writes in place of the real streams. */
static HANDLE keyboard, error_output;

static HANDLE copy_of(DWORD stream) {
    HANDLE process = GetCurrentProcess(), copy = NULL;
    DuplicateHandle(process, GetStdHandle(stream), process, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

static void keep_streams(void) {
    answers = copy_of(STD_INPUT_HANDLE);
    output = copy_of(STD_OUTPUT_HANDLE);
    reports = copy_of(STD_ERROR_HANDLE);
}

static long long bytes_printed(void) {
    LARGE_INTEGER size = {.QuadPart = 0};
    GetFileSizeEx(output, &size);
    return size.QuadPart;
}

static ssize_t read_answer(char *buffer, size_t most) {
    DWORD count;
    return ReadFile(answers, buffer, (DWORD)most, &count, NULL) ? (ssize_t)count : -1;
}

/* A write is slow here, so a report that is short enough goes in one. */
static void send_report(const char *prefix, const char *json) {
    static SRWLOCK lock = SRWLOCK_INIT;
    static char line[1 << 16];
    const char *parts[] = {prefix, json, "\n"};
    DWORD length = 0, sent;
    AcquireSRWLockExclusive(&lock);
    for (int part = 0; part < 3; part++) {
        for (const char *next = parts[part]; *next; next++) {
            line[length++] = *next;
            if (length < sizeof line && part < 2) continue;
            if (!WriteFile(reports, line, length, &sent, NULL)) _exit(1);
            length = 0;
        }
    }
    ReleaseSRWLockExclusive(&lock);
}

/* The console. This C library has no streams of the program's own making. So the calls that it
   makes to the system are redirected, by changing its table of imported functions. */

static BOOL WINAPI read_file(HANDLE file, void *buffer, DWORD most, DWORD *count, OVERLAPPED *place) {
    if (file != keyboard) return ReadFile(file, buffer, most, count, place);
    *count = (DWORD)read_typed(NULL, buffer, most);
    return TRUE;
}

static BOOL WINAPI write_file(HANDLE file, const void *text, DWORD length, DWORD *count, OVERLAPPED *place) {
    if (file != error_output) return WriteFile(file, text, length, count, place);
    steplab_print_error(text, length);
    *count = length;
    return TRUE;
}

static void redirect_import(const char *name, ULONG_PTR replacement) {
    char *base = (char *)GetModuleHandleA(C_LIBRARY);
    IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    IMAGE_IMPORT_DESCRIPTOR *library = (void *)(base + headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress);
    for (; library->Name; library++) {
        ULONG_PTR *names = (void *)(base + library->OriginalFirstThunk), *addresses = (void *)(base + library->FirstThunk);
        for (; *names; names++, addresses++) {
            if (IMAGE_SNAP_BY_ORDINAL(*names)) continue;
            if (LIBC(strcmp)((char *)((IMAGE_IMPORT_BY_NAME *)(base + *names))->Name, name) != 0) continue;
            DWORD protection;
            if (!VirtualProtect(addresses, sizeof *addresses, PAGE_READWRITE, &protection)) _exit(1);
            *addresses = replacement;
            VirtualProtect(addresses, sizeof *addresses, protection, &protection);
        }
    }
}

/* Other processes that the program starts then get neither the answers nor the reports. */
static HANDLE put_nothing_in_place_of(int stream) {
    _dup2(_open("NUL", _O_RDWR | _O_BINARY), stream);
    return (HANDLE)_get_osfhandle(stream);
}

static void redirect_console(void) {
    keyboard = put_nothing_in_place_of(STDIN_FILENO);
    error_output = put_nothing_in_place_of(STDERR_FILENO);
    redirect_import("ReadFile", (ULONG_PTR)read_file);
    redirect_import("WriteFile", (ULONG_PTR)write_file);
}

int __real_system(const char *command);

/* These only concern the console's window, and starting a shell for each would take far too long. */
int __wrap_system(const char *command) {
    const char *words[] = {"chcp", "clear", "cls", "color", "mode", "pause", "title"};
    for (size_t index = 0; command && index < sizeof words / sizeof *words; index++) {
        if (_strnicmp(command, words[index], LIBC(strlen)(words[index])) == 0) return 0;
    }
    return __real_system(command);
}

/* The clock */

__time64_t __wrap__time64(__time64_t *copy) {
    __time64_t now = seconds_since_1970();
    if (copy) *copy = now;
    return now;
}

void __wrap_Sleep(DWORD milliseconds) {
    if (milliseconds > 0) steplab_sleep(milliseconds);
}

ULONGLONG __wrap_GetTickCount64(void) { return (ULONGLONG)steplab_milliseconds(); }

/* Which of these names a call has depends on the version of the headers. */
#define ALSO_NAMED(name, function) __asm__(".globl __wrap_" #name "\n.set __wrap_" #name ", __wrap_" #function);
ALSO_NAMED(time, _time64)
ALSO_NAMED(GetTickCount, GetTickCount64)
ALSO_NAMED(clock_gettime64, clock_gettime)
ALSO_NAMED(nanosleep64, nanosleep)

/* A function that a header marks as imported is called through a pointer. */
#define IMPORTED(name) __asm__(".data\n.balign 8\n.globl __wrap___imp_" #name "\n__wrap___imp_" #name ": .quad __wrap_" #name "\n.text");
IMPORTED(_time64) IMPORTED(Sleep) IMPORTED(GetTickCount) IMPORTED(GetTickCount64) IMPORTED(_strdup)

/* Crashes */

static LONG WINAPI report_crash(EXCEPTION_POINTERS *crash) {
    const void *address = (void *)crash->ExceptionRecord->ExceptionInformation[1];
    switch (crash->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_STACK_OVERFLOW: steplab_report_signal("StackOverflowError", NULL, 0); break;
    case EXCEPTION_ACCESS_VIOLATION: steplab_report_signal("SIGSEGV", address, 1); break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO: case EXCEPTION_INT_OVERFLOW: steplab_report_signal("SIGFPE", NULL, 0); break;
    case EXCEPTION_ILLEGAL_INSTRUCTION: case EXCEPTION_BREAKPOINT: steplab_report_signal("SIGILL", NULL, 0); break;
    default: return EXCEPTION_CONTINUE_SEARCH;
    }
    _exit(1);
}

/* The library's own would first print a message about itself. */
void __wrap_abort(void) {
    steplab_report_signal("SIGABRT", NULL, 0);
    _exit(1);
}

static void report_abort(int number) {
    (void)number;
    __wrap_abort();
}

static void catch_crashes(void) {
    /* The handler needs this much stack, even after an overflow. */
    ULONG spare_bytes = 1 << 16;
    SetThreadStackGuarantee(&spare_bytes);
    SetErrorMode(SEM_NOGPFAULTERRORBOX | SEM_FAILCRITICALERRORS);
    AddVectoredExceptionHandler(0, report_crash);
    signal(SIGABRT, report_abort);
}

/* The heap. The C++ library is linked into the program, so `new` comes here too. */

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void __real_free(void *address);

static void *noted(void *address, size_t size) {
    steplab_note_block(address, size);
    return address;
}

void *__wrap_malloc(size_t size) { return noted(filled(__real_malloc(size), size), size); }
void *__wrap_calloc(size_t count, size_t size) { return noted(__real_calloc(count, size), count * size); }

void *__wrap_realloc(void *old, size_t size) {
    if (old) steplab_note_free(old, _msize(old));
    return noted(__real_realloc(old, size), size);
}

void __wrap_free(void *address) {
    if (address) steplab_note_free(address, _msize(address));
    __real_free(address);
}

char *__wrap__strdup(const char *text) {
    char *copy = __wrap_malloc(LIBC(strlen)(text) + 1);
    return copy ? LIBC(strcpy)(copy, text) : NULL;
}
ALSO_NAMED(strdup, _strdup)

/* Windows cannot copy a process, so each game starts the program again. */
static const char *serve_games(int count, char **words, char **variables) {
    (void)count, (void)words, (void)variables;
    static wchar_t program[1 << 15];
    GetModuleFileNameW(NULL, program, sizeof program / sizeof *program);
    STARTUPINFOW streams = {.cb = sizeof streams, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = answers, .hStdOutput = output, .hStdError = reports};
    for (;;) {
        const char *setup = next_answer();
        SetEnvironmentVariableA("STEPLAB_SETUP", setup[0] == 's' ? setup + sizeof "shared" : setup);
        PROCESS_INFORMATION game;
        if (!CreateProcessW(program, NULL, NULL, NULL, TRUE, 0, NULL, NULL, &streams, &game)) _exit(1);
        WaitForSingleObject(game.hProcess, INFINITE);
        /* A game that has overwritten the harness cannot report its own crash. */
        DWORD status = 0;
        GetExitCodeProcess(game.hProcess, &status);
        if (status >> 12 == EXCEPTION_ACCESS_VIOLATION >> 12) steplab_report_number("signal", SIGSEGV);
        CloseHandle(game.hThread);
        CloseHandle(game.hProcess);
        steplab_report("\"over\"");
    }
}
