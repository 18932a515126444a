"""Four shuffles. Reads lines of ALGORITHM N, then 2N fractions to draw from, and prints each order."""

import sys

fractions: list[float] = []


def random(start: int, below: int) -> int:
    return start + int(fractions.pop(0) * (below - start))


def swap(items: list[int], i: int, j: int) -> None:
    items[i], items[j] = items[j], items[i]


def fisher_yates(items: list[int], n: int) -> None:
    # shown: fisher-yates
    for i in range(n):
        j = random(i, n)
        swap(items, i, j)
    # end


def naive(items: list[int], n: int) -> None:
    # shown: naive
    for i in range(n):
        j = random(0, n)
        swap(items, i, j)
    # end


def sattolo(items: list[int], n: int) -> None:
    # shown: sattolo
    for i in range(n - 1):
        j = random(i + 1, n)
        swap(items, i, j)
    # end


def random_swaps(items: list[int], n: int) -> None:
    # shown: random-swaps
    for round in range(n):
        i = random(0, n)
        j = random(0, n)
        swap(items, i, j)
    # end


ALGORITHMS = {
    "fisher-yates": fisher_yates,
    "naive": naive,
    "sattolo": sattolo,
    "random-swaps": random_swaps,
}

for line in sys.stdin:
    name, size, *rest = line.split()
    fractions[:] = map(float, rest)
    order = list(range(1, int(size) + 1))
    ALGORITHMS[name](order, int(size))
    print(*order)
