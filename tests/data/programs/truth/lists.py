import heapq
import json
import random
from collections import Counter, defaultdict, deque

table = [[r * 2 + c for c in range(2)] for r in range(2)]
print("table =", json.dumps(table))
same = table[0]
same += [7]
table[1] += [8]
table[1][0] *= 3
print("table =", json.dumps(table))
numbers = list(range(12))
random.Random(3).shuffle(numbers)
print("numbers =", numbers)
heapq.heapify(numbers)
del numbers[2:4]
print("numbers =", numbers)
numbers.sort(key=lambda n: -n)
print("numbers =", numbers)
add = numbers.append
add(
    len(numbers),
)
print("numbers =", numbers)
flags = [1, 0]
flags[0] = True
print("flags =", json.dumps(flags))
words = input().split()
counts = Counter(words)
counts["be"] += 1
print("counts =", json.dumps(counts))
places = defaultdict(list)
for at, word in enumerate(words):
    places[word].append(at)
nothing = places["absent"]
print("places =", json.dumps(places))
ages = {"Ann": 3}
ages["Bo"] = ages.pop("Ann")
print("ages =", json.dumps(ages))
queue = deque(range(20))
queue.rotate(1)
queue.popleft()
print("queue =", list(queue))
popped = [row.pop() for row in table]
print("table =", json.dumps(table))
line = input()
print("line =", json.dumps(line))
