// Connects cin and cerr to the harness. Compiled only for programs that mention them.
#include <cstdio>
#include <iostream>

#include "harness.h"

#ifdef _LIBCPP_VERSION
#define SYNC_WITH_STDIO "_ZNSt3__18ios_base15sync_with_stdioEb"
#else
#define SYNC_WITH_STDIO "_ZNSt8ios_base15sync_with_stdioEb"
#endif

// Ignore requests to stop synchronising with stdio, or cin would bypass the harness.
extern "C" bool steplab_stay_in_step(bool) __asm__(LINKED_INSTEAD_OF SYNC_WITH_STDIO);
bool steplab_stay_in_step(bool) { return true; }

namespace {

// Unbuffered, so that a program can mix cin and scanf.
class Keyboard : public std::streambuf {
    int_type last = EOF;

    int_type underflow() override { return ungetc(getc(stdin), stdin); }

    int_type uflow() override { return last = getc(stdin); }

    int_type pbackfail(int_type byte) override { return ungetc(byte == EOF ? last : byte, stdin); }
};

class ErrorOutput : public std::streambuf {
    std::streamsize xsputn(const char *text, std::streamsize length) override {
        steplab_print_error(text, static_cast<size_t>(length));
        return length;
    }

    int_type overflow(int_type byte) override {
        char letter = static_cast<char>(byte);
        if (byte != EOF) steplab_print_error(&letter, 1);
        return traits_type::not_eof(byte);
    }
};

// The buffers are never deleted, because a student's destructor may still print.
__attribute__((constructor(102))) void join() {
    static std::ios_base::Init streams;
    std::cin.rdbuf(new Keyboard);
    std::cerr.rdbuf(new ErrorOutput);
    std::clog.rdbuf(std::cerr.rdbuf());
}

}  // namespace
