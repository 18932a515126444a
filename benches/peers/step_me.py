"""Thirty shuffles: the work for a recording in Python."""

import random


def shuffle(items: list[int]) -> None:
    for i in range(len(items)):
        j = random.randrange(i, len(items))
        kept = items[i]
        items[i] = items[j]
        items[j] = kept


numbers = list(range(1, 21))
for _ in range(30):
    shuffle(numbers)
    print(numbers[0])
