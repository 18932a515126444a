// The series for e^x. Reads lines of METHOD X N, and prints each sum.
// An int that overflows is undefined in C++. With -fwrapv it wraps round, as in Java.

#include <cmath>
#include <iostream>
#include <map>
#include <string>

double running_term(double x, int n) {
    // shown: running-term
    double term = 1; // at: start
    double sum = 1; // at: start
    for (int k = 1; k <= n; k++) {
        term *= x / k; // at: term
        sum += term; // at: term
    }
    // end
    return sum;
}

double multiply_first(double x, int n) {
    // shown: multiply-first
    double term = 1; // at: start
    double sum = 1; // at: start
    for (int k = 1; k <= n; k++) {
        term = term * x / k; // at: term
        sum += term; // at: term
    }
    // end
    return sum;
}

double reciprocal(double x, int n) {
    // shown: reciprocal
    double term = 1; // at: start
    double sum = 1; // at: start
    for (int k = 1; k <= n; k++) {
        term *= std::abs(x) / k; // at: term
        sum += term; // at: term
    }
    if (x < 0) sum = 1 / sum;
    // end
    return sum;
}

double single_precision(double x, int n) {
    // shown: single-precision
    float term = 1; // at: start
    float sum = 1; // at: start
    for (int k = 1; k <= n; k++) {
        term *= float(x) / k; // at: term
        sum += term; // at: term
    }
    // end
    return sum;
}

double int_factorial(double x, int n) {
    // shown: int-factorial
    double power = 1; // at: start
    int factorial = 1; // at: start
    double sum = 1; // at: start
    for (int k = 1; k <= n; k++) {
        power *= x; // at: term
        factorial *= k; // at: term
        sum += power / factorial; // at: term
    }
    // end
    return sum;
}

double long_factorial(double x, int n) {
    // shown: long-factorial
    double power = 1; // at: start
    long long factorial = 1; // at: start
    double sum = 1; // at: start
    for (int k = 1; k <= n; k++) {
        power *= x; // at: term
        factorial *= k; // at: term
        sum += power / factorial; // at: term
    }
    // end
    return sum;
}

int main() {
    const std::map<std::string, double (*)(double, int)> methods = {
        {"running-term", running_term},
        {"multiply-first", multiply_first},
        {"reciprocal", reciprocal},
        {"single-precision", single_precision},
        {"int-factorial", int_factorial},
        {"long-factorial", long_factorial},
    };
    std::cout.precision(17);
    std::string name;
    double x = 0;
    int n = 0;
    while (std::cin >> name >> x >> n) {
        std::cout << methods.at(name)(x, n) << '\n';
    }
}
