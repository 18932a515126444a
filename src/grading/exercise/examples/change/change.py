"""Finds the smallest number of coins that make an amount."""

# With these coins, it is always best to take the largest one that fits.
COINS = [25, 10, 5, 1]


def count_coins(cents: int) -> int:
    count = 0
    for coin in COINS:
        count += cents // coin
        cents %= coin
    return count


amount = int(input("Change in cents: "))
print("Coins:", count_coins(amount))
