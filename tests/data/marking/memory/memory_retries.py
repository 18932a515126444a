import random
import time


def show(cards: list[int], up: set[int]) -> None:
    cells = [str(cards[i]) if i in up else "?" for i in range(16)]
    for row in range(4):
        print(" ".join(cells[4 * row : 4 * row + 4]))


def ask() -> int:
    try:
        r, c = map(int, input("Row and column: ").split())
    except ValueError:
        return -1
    return 4 * r + c - 5 if 1 <= r <= 4 and 1 <= c <= 4 else -1


def pick(up: set[int]) -> int:
    card = ask()
    while card < 0 or card in up:
        print("You cannot pick that one.")
        card = ask()
    return card


def game() -> None:
    cards = list(range(1, 9)) * 2
    random.shuffle(cards)
    up: set[int] = set()
    while len(up) < 16:
        show(cards, up)
        a = pick(up)
        b = pick(up | {a})
        show(cards, up | {a, b})
        if cards[a] == cards[b]:
            up |= {a, b}
        else:
            time.sleep(2)
        print("\n" * 30)
    print("All found.")


game()
