"""The series for e^x. Reads lines of METHOD X N, and prints each sum."""

import ctypes
import sys


# Python's own numbers never wrap round, and its floats are doubles.
def single(value: float) -> float:
    return ctypes.c_float(value).value


def int32(value: int) -> int:
    return ctypes.c_int32(value).value


def int64(value: int) -> int:
    return ctypes.c_int64(value).value


def running_term(x: float, n: int) -> float:
    # shown: running-term
    term = 1.0  # at: start
    sum = 1.0  # at: start
    for k in range(1, n + 1):
        term *= x / k  # at: term
        sum += term  # at: term
    # end
    return sum


def multiply_first(x: float, n: int) -> float:
    # shown: multiply-first
    term = 1.0  # at: start
    sum = 1.0  # at: start
    for k in range(1, n + 1):
        term = term * x / k  # at: term
        sum += term  # at: term
    # end
    return sum


def reciprocal(x: float, n: int) -> float:
    # shown: reciprocal
    term = 1.0  # at: start
    sum = 1.0  # at: start
    for k in range(1, n + 1):
        term *= abs(x) / k  # at: term
        sum += term  # at: term
    if x < 0:
        sum = 1 / sum
    # end
    return sum


def single_precision(x: float, n: int) -> float:
    # shown: single-precision
    term = 1.0  # at: start
    sum = 1.0  # at: start
    for k in range(1, n + 1):
        ratio = single(single(x) / k)  # at: term
        term = single(term * ratio)  # at: term
        sum = single(sum + term)  # at: term
    # end
    return sum


def int_factorial(x: float, n: int) -> float:
    # shown: int-factorial
    power = 1.0  # at: start
    factorial = 1  # at: start
    sum = 1.0  # at: start
    for k in range(1, n + 1):
        power *= x  # at: term
        factorial = int32(factorial * k)  # at: term
        sum += power / factorial  # at: term
    # end
    return sum


def long_factorial(x: float, n: int) -> float:
    # shown: long-factorial
    power = 1.0  # at: start
    factorial = 1  # at: start
    sum = 1.0  # at: start
    for k in range(1, n + 1):
        power *= x  # at: term
        factorial = int64(factorial * k)  # at: term
        sum += power / factorial  # at: term
    # end
    return sum


METHODS = {
    "running-term": running_term,
    "multiply-first": multiply_first,
    "reciprocal": reciprocal,
    "single-precision": single_precision,
    "int-factorial": int_factorial,
    "long-factorial": long_factorial,
}

for line in sys.stdin:
    name, x_text, n_text = line.split()
    print(METHODS[name](float(x_text), int(n_text)))
