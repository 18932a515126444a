/* Prints what a function returns. runner/driver.rs writes the code that includes this. */
#pragma once

#include <stdio.h>

static inline int steplab_call_index(void) {
    int index = -1;
    return scanf("%d", &index) == 1 ? index : -1;
}

#ifdef __cplusplus
#include <sstream>
#include <utility>

struct SteplabValue {
    std::ostringstream text;

    /* The last parameter picks the first of these that compiles for a type. */
    template <class T>
    auto add(const T &value, int) -> decltype(text << value, void()) {
        text << value;
    }

    template <class T>
    auto add(const T &items, long) -> decltype(items.begin(), void()) {
        const char *separator = "";
        text << '[';
        for (const auto &item : items) text << separator, add(item, 0), separator = ", ";
        text << ']';
    }

    template <class A, class B>
    void add(const std::pair<A, B> &pair, long) {
        text << '(', add(pair.first, 0), text << ", ", add(pair.second, 0), text << ')';
    }

    template <class T>
    void show(const T &value) {
        text.precision(sizeof value == sizeof(float) ? 7 : 15);
        text << std::boolalpha;
        add(value, 0);
        printf("\nIt returns %s\n", text.str().c_str());
    }
};
#define STEPLAB_SHOW(...) SteplabValue().show(__VA_ARGS__)

#else
#define STEPLAB_FORMAT(value)                                                                     \
    _Generic((value), char: "\nIt returns %c\n", unsigned: "\nIt returns %u\n",                   \
        long: "\nIt returns %ld\n", unsigned long: "\nIt returns %lu\n",                          \
        long long: "\nIt returns %lld\n", unsigned long long: "\nIt returns %llu\n",              \
        float: "\nIt returns %.7g\n", double: "\nIt returns %.15g\n",                             \
        long double: "\nIt returns %.15Lg\n", char *: "\nIt returns %s\n",                        \
        const char *: "\nIt returns %s\n", int: "\nIt returns %d\n", short: "\nIt returns %d\n", \
        _Bool: "\nIt returns %d\n")
#define STEPLAB_SHOW(...) printf(STEPLAB_FORMAT((__VA_ARGS__)), (__VA_ARGS__))
#endif
