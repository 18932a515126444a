/* A g++.exe for Wine that hands its work to Debian's MinGW cross-compiler, because the only MinGW
   for Windows in our registries is GCC 5. Wine can start a Linux program, but cannot wait for it or
   read its output. So both go through files. */
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <windows.h>

static char folder[100];

static FILE *open_file(const char *name, const char *mode) {
    char path[200];
    snprintf(path, sizeof path, "Z:%s/%s", folder, name);
    return fopen(path, mode);
}

static void pass_on(const char *name, FILE *stream) {
    FILE *file = open_file(name, "rb");
    _setmode(_fileno(stream), _O_BINARY);
    for (int byte; (byte = fgetc(file)) != EOF;) fputc(byte, stream);
    fflush(stream);
}

int main(int count, char **words) {
    char path[200];
    snprintf(folder, sizeof folder, "%s/%lu-%lu", WORK_FOLDER, GetCurrentProcessId(), GetTickCount());
    snprintf(path, sizeof path, "Z:%s", folder);
    CreateDirectoryA(path, NULL);
    FILE *arguments = open_file("arguments", "wb");
    for (int index = 1; index < count; index++) fprintf(arguments, "%s%c", words[index], 0);
    fclose(arguments);
    _spawnl(_P_NOWAIT, "Z:" WORK_FOLDER "/compile", "compile", folder, NULL);
    FILE *failed;
    while (!(failed = open_file("failed", "rb"))) Sleep(10);
    pass_on("output", stdout);
    pass_on("errors", stderr);
    return fgetc(failed) != '0';
}
