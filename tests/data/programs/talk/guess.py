import random
import sys
import time

print(random.random(), random.Random().randint(1, 10**6), {"a", "b", "c"}, time.time())
for turn in range(2):
    number = int(input("Number? "))
    time.sleep(120)
    print(2 * number, "and", random.randrange(10**6))
print("bye", file=sys.stderr)
