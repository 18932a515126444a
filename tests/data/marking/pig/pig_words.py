import random
import time

TARGET = 100
scores = {"you": 0, "robot": 0}


def wants_more(player: str, points: int) -> bool:
    if player == "robot":
        time.sleep(0.3)
        return points < 20
    while True:
        word = input(f"{points} at stake. Type 'roll' or 'stop' > ").strip().lower()
        if word in ("roll", "stop"):
            return word == "roll"
        print("Sorry, I don't know that word.")


def take_turn(player: str) -> int:
    points = 0
    while True:
        die = random.randint(1, 6)
        print(f"{player} -> {die}")
        if die == 1:
            print("Bust!")
            return 0
        points += die
        if scores[player] + points >= TARGET or not wants_more(player, points):
            return points


def main() -> None:
    print("Let's play Pig. Keep rolling, or stop to bank your points.")
    while True:
        for player in ("you", "robot"):
            scores[player] += take_turn(player)
            print("Bank: you have", scores["you"], "and the robot has", scores["robot"])
            if scores[player] >= TARGET:
                print("Game over,", player, "won.")
                return
        input("(press Enter for the next round)")


main()
