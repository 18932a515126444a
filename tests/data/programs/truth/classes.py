import json
import sys
from dataclasses import dataclass, field

total = 0


@dataclass
class Student:
    name: str
    marks: list = field(default_factory=list)

    def add(self, mark):
        global total
        self.marks.append(mark)
        total += mark
        print("total =", total)


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("bye", self.name)

    def __eq__(self, other):
        print("A tracer must not compare.")
        return True


def counter():
    count = 0

    def step():
        nonlocal count
        count += 1

    step()
    step()
    print("count =", count)


def squares(limit):
    for n in range(limit):
        print("n =", n)
        yield n * n


def depth():
    try:
        return depth() + 1
    except RecursionError:
        return 0


ann = Student("Ann")
ann.add(3)
setattr(ann, "name", "Anna")
print("ann =", json.dumps(vars(ann)))
noisy = [Noisy("first")]
noisy[0] = Noisy("second")
print("replaced")
del noisy
print("deleted")
counter()
result = sum(squares(3))
print("result =", result)
with open("notes.txt", "w") as notes:
    notes.write("kept")
print(open("notes.txt").read())
print("deep" if 990 < depth() < 1000 else "shallow")
sys.exit(result)
