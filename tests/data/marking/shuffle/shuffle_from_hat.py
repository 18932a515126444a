import random


def shuffled(items: list[int]) -> list[int]:
    """Draws the items one by one, as if from a hat."""
    hat = items.copy()
    drawn = []
    for _ in items:
        index = random.randrange(len(hat))
        drawn.append(hat.pop(index))
    return drawn


size = int(input("How many numbers shall I shuffle? "))
result = shuffled(list(range(1, size + 1)))
print("Shuffled:", ", ".join(str(number) for number in result))
