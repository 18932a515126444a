import random
import time

Position = tuple[int, int]


def display(board: list[list[str]]) -> None:
    print("     c1 c2 c3 c4")
    for number, row in enumerate(board, 1):
        print(f"r{number}    " + "  ".join(row))


def get_position(which: str, solved: set[Position]) -> Position:
    while True:
        try:
            r, c = map(int, input(f"{which} card as row,column: ").split(","))
        except ValueError:
            print("Write it like this: 2,3")
            continue
        if not (1 <= r <= 4 and 1 <= c <= 4):
            print("There is no such card!")
        elif (r - 1, c - 1) in solved:
            print("That pair is done already!")
        else:
            return r - 1, c - 1


def game(name: str) -> None:
    values = list("12345678") * 2
    random.shuffle(values)
    secret = [values[i : i + 4] for i in range(0, 16, 4)]
    board = [["X"] * 4 for _ in range(4)]
    solved: set[Position] = set()

    while len(solved) < 16:
        display(board)
        first = get_position("First", solved)
        second = get_position("Second", solved)
        if first == second:
            print("That is the same card twice!")
            continue
        for r, c in (first, second):
            board[r][c] = secret[r][c]
        display(board)
        if secret[first[0]][first[1]] == secret[second[0]][second[1]]:
            print("A pair!")
            solved.update((first, second))
        else:
            print("Not a pair, remember them...")
            time.sleep(2)
            print("\n" * 30)
            for r, c in (first, second):
                board[r][c] = "X"
    print(f"Congratulations, {name}!")


player = input("Your name: ")
game(player)
while input("Another game? (yes/no) ").lower().startswith("y"):
    game(player)
