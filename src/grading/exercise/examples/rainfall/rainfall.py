"""Prints the mean rainfall of one month, from a file of readings."""

from __future__ import annotations

import sys


def readings_of(month: str, file_name: str) -> list[int]:
    """Leaves out the negative readings, which come from a broken gauge."""
    readings = []
    with open(file_name, encoding="utf-8") as file:
        for line in file:
            name, rain = line.split(",")
            if name == month and int(rain) >= 0:
                readings.append(int(rain))
    return readings


valid = readings_of(input("Month: "), sys.argv[1])
if valid:
    print(f"{sum(valid) / len(valid):.1f}")
else:
    print("none")
