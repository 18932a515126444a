"""Pig. Reads lines of game, each player's total to hold at and 400 rolls, and prints the scores."""

import sys


def roll() -> int:
    return next(numbers)


def play(holds_at: list[int]) -> None:
    score = [0, 0]
    player = 0

    def has_winner() -> bool:
        return max(score) >= 100

    def wants_to_roll(total: int) -> bool:
        return total < holds_at[player] and score[player] + total < 100

    def announce_winner() -> None:
        print(*score)

    # shown: game
    while not has_winner():  # at: start
        total = 0  # at: start
        while wants_to_roll(total):  # at: hold
            die = roll()  # at: roll one
            if die == 1:  # at: one
                total = 0  # at: one
                break  # at: one
            total += die  # at: roll
        score[player] += total  # at: hold
        player = 1 - player  # at: hold one
    announce_winner()  # at: win
    # end


for line in sys.stdin:
    numbers = map(int, line.split()[1:])
    play([next(numbers), next(numbers)])
