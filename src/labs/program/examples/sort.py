"""Selection sort: find the least item, and swap it up."""

import random


def sort(items: list[int]) -> None:
    for i in range(len(items) - 1):
        least = i
        for j in range(i + 1, len(items)):
            if items[j] < items[least]:
                least = j
        items[i], items[least] = items[least], items[i]
        print(items)


numbers = random.sample(range(1, 11), 10)
print(numbers)
sort(numbers)
