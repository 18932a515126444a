"""One shuffle of twenty items."""

import random

x = list(range(1, 21))
for i in range(20):
    j = random.randrange(i, 20)
    x[i], x[j] = x[j], x[i]
print(x)
