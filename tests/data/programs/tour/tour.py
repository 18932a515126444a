"""Uses what a tracer has to work hardest at."""

import random
from dataclasses import dataclass


@dataclass
class Node:
    value: int
    next: object = None

    def __repr__(self):
        print("A tracer must not call this.")
        return "Node"


def least(items):
    return sorted(items, key=lambda item: item)[0]


def count(limit):
    for n in range(limit):
        yield n


def fall(depth):
    try:
        if depth == 0:
            raise ValueError("bottom")
        fall(depth - 1)
    finally:
        print(depth, end="")


grid = [[10 * r + c for c in count(3)] for r in range(2)]
ages = {"Ann": 30, "Bo": 4}
letter, tenth, word, huge = "x", 0.1, 'é"', 2**20000
try:
    fall(2)
except ValueError as error:
    print(error, word)
random.seed(42)
print(least([3, 1, 2]), random.randint(1, 100), __name__)
ring = Node(1)
ring.next = Node(2, ring)
print("done")
