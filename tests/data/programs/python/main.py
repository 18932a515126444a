from player import Player


def factorial(n):
    if n <= 1:
        return 1
    return n * factorial(n - 1)


result = factorial(3)
ann = Player("Ann")
ann.add(result)
rolls = [4, 5]
halves = (0.5, 1.0)
print(ann.name, ann.score, rolls)
print(halves[len(rolls)])
