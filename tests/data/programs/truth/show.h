// Prints a variable as `name = JSON`, which the test compares with what the recording shows.
#pragma once
#include <iostream>
#include <sstream>
#include <string>
#include <utility>

template <class T> std::string json(const T &shown);

template <class T> auto write(std::ostream &out, const T &shown, int) -> decltype(out << +shown, void()) { out << +shown; }
inline void write(std::ostream &out, bool shown, int) { out << (shown ? "true" : "false"); }
inline void write(std::ostream &out, char shown, int) { out << '"' << shown << '"'; }
inline void write(std::ostream &out, const std::string &shown, int) { out << '"' << shown << '"'; }

template <class A, class B> void write(std::ostream &out, const std::pair<A, B> &shown, int) {
    out << "{\"first\":" << json(shown.first) << ",\"second\":" << json(shown.second) << "}";
}

template <class T, class = typename T::mapped_type> void write(std::ostream &out, const T &shown, int) {
    const char *comma = "";
    out << "{";
    for (const auto &entry : shown) out << std::exchange(comma, ",") << '"' << entry.first << "\":" << json(entry.second);
    out << "}";
}

template <class T> void write(std::ostream &out, const T &shown, long) {
    const char *comma = "";
    out << "[";
    for (const typename T::value_type &item : shown) out << std::exchange(comma, ",") << json(item);
    out << "]";
}

template <class T> std::string json(const T &shown) {
    std::ostringstream out;
    write(out, shown, 0);
    return out.str();
}

#define SHOW(name) (std::cout << #name " = " + json(name) + "\n")
