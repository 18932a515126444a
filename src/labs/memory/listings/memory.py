"""Memory. Reads lines of game, PAIRS, the cards and the places to turn up.

Prints the moves, the seconds of waiting and the cards that are up.
"""

import sys

face_up: set[int] = set()
pauses: list[int] = []


def turn_up() -> int:
    place = next(numbers)
    face_up.add(place)
    return place


def turn_back(a: int, b: int) -> None:
    face_up.difference_update((a, b))


def pause_seconds(seconds: int) -> None:
    pauses.append(seconds)


def announce_win(moves: int) -> None:
    print(moves, sum(pauses), len(face_up))


def play(card: list[int], pairs: int) -> None:
    found = 0
    moves = 0
    # shown: game
    while found < pairs:  # at: start
        a = turn_up()  # at: first
        b = turn_up()  # at: match mismatch
        moves += 1  # at: match mismatch
        if card[a] == card[b]:
            found += 1  # at: match
        else:
            pause_seconds(2)  # at: mismatch
            turn_back(a, b)  # at: back
    announce_win(moves)  # at: win
    # end


for line in sys.stdin:
    numbers = map(int, line.split()[1:])
    size = next(numbers)
    face_up.clear()
    pauses.clear()
    play([next(numbers) for _ in range(2 * size)], size)
