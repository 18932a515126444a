"""The same small problems, solved again and again."""


def fib(n: int) -> int:
    if n < 2:
        return n
    one_back = fib(n - 1)
    two_back = fib(n - 2)
    return one_back + two_back


print(fib(5))
