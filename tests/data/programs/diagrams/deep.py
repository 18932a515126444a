def total(items, start):
    if start == len(items):
        return 0
    return items[start] + total(items, start + 1)


print(total(list(range(60)), 0))
