"""Replaces the random numbers, the clock and some maths functions, so a referee can rig them."""

from __future__ import annotations

import builtins
import math
import os
import random
import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any

from steplab_reports import report

MAX_DRAWS_REPORTED = 2000
TYPING_MILLISECONDS = 1000
READINGS_PER_REPORT = 10
PATCHED_MODULES = (builtins, math, random, time)
WINDOW_COMMANDS = ("chcp", "clear", "cls", "color", "mode", "pause", "title")
USUAL_SYSTEM = os.system
USUAL_SEED = random.Random.seed
USUAL_BELOW = vars(random.Random)["_randbelow"]
USUAL_FRACTION = random.Random.random


def replace(owner: Any, names: str, value: Any) -> None:
    for name in names.split():
        setattr(owner, name, value)


class Clock:
    """Each reading advances the clock by a millisecond, so that a busy-wait loop ends."""

    def __init__(self, seed: int, is_refereed: bool) -> None:
        self.milliseconds = (1_700_000_000 + seed % 1_000_000 * 100) * 1000
        self.is_refereed = is_refereed
        self.readings = 0

    def nanoseconds(self) -> int:
        self.milliseconds += 1
        self.readings += 1
        if self.is_refereed and self.readings % READINGS_PER_REPORT == 0:
            report({"sleep": READINGS_PER_REPORT})
        return self.milliseconds * 1_000_000

    def seconds(self) -> float:
        return self.nanoseconds() / 1e9

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.milliseconds += round(seconds * 1000)
        report({"sleep": round(seconds * 1000)})

    def add_typing_delay(self) -> None:
        self.milliseconds += TYPING_MILLISECONDS if self.is_refereed else 0
        self.readings = 0


def patch_seeding(first_seed: int) -> None:
    """Supplies a repeatable seed wherever the program does not choose its own."""
    seeds = random.Random(first_seed)

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        USUAL_SEED(self, seeds.getrandbits(64) if a is None else a, version)

    replace(random.Random, "seed", seed)
    replace(random, "seed", vars(random)["_inst"].seed)
    random.seed()
    # The secrets module, SystemRandom and uuid4 all get their bytes here.
    system_bytes = random.Random(first_seed + 2**64).randbytes
    replace(os, "urandom", system_bytes)
    replace(random, "_urandom", system_bytes)


def rig_draws(words: list[str]) -> None:
    """Patches `_randbelow` and `random`, the sources of the module's integers and floats."""
    draws = iter(range(MAX_DRAWS_REPORTED))

    def rigged(drawn: float) -> float | None:
        index = next(draws, None)
        if index is None:
            return None
        report({"draw": hash(drawn) % 2**32})
        return int(words[index]) / 2**32 if index < len(words) else None

    def below(self: random.Random, bound: int) -> int:
        drawn: int = USUAL_BELOW(self, bound)
        chosen = rigged(drawn)
        return drawn if chosen is None else int(chosen * bound)

    def fraction(self: random.Random) -> float:
        drawn = USUAL_FRACTION(self)
        chosen = rigged(drawn)
        return drawn if chosen is None else chosen

    def system_fraction(self: random.Random) -> float:
        return fraction(vars(random)["_inst"])

    replace(random.Random, "_randbelow", below)
    replace(random.Random, "random", fraction)
    replace(random.SystemRandom, "_randbelow", below)
    replace(random.SystemRandom, "random", system_fraction)
    replace(random, "random", vars(random)["_inst"].random)


def watch(module: Any, name: str, skewed: str) -> None:
    """Reports a function's first call, and doubles its results if `skewed` names it."""
    usual = getattr(module, name)
    label = name if module is builtins else f"{module.__name__}.{name}"
    unreported = [label]

    def watched(*arguments: Any, **keywords: Any) -> Any:
        if unreported:
            report({"library": unreported.pop()})
        return usual(*arguments, **keywords) * (2 if label == skewed else 1)

    replace(module, name, watched)


class TooManyTurns(BaseException):
    pass


def count_turns(most: int) -> None:
    """Defines what the loops of an edited program call. See runner/syntax/switch.rs."""
    turns_left = iter(range(most))

    def turn() -> bool:
        if next(turns_left, None) is None:
            raise TooManyTurns
        return True

    def turns(items: Iterable[Any]) -> Iterator[Any]:
        return (item for item in items if turn())

    if most:
        replace(builtins, "steplab_turn", turn)
        replace(builtins, "steplab_turns", turns)


def run_command(command: str) -> int:
    """There is no console window, and `pause` would wait on the stream of steplab's answers."""
    return 0 if command.lower().startswith(WINDOW_COMMANDS) else USUAL_SYSTEM(command)


def set_up(setup: str) -> Clock:
    seed, *rigging = setup.split()
    clock = Clock(int(seed), is_refereed=bool(rigging))
    replace(time, "time monotonic perf_counter process_time", clock.seconds)
    replace(time, "time_ns monotonic_ns perf_counter_ns", clock.nanoseconds)
    replace(time, "sleep", clock.sleep)
    patch_seeding(int(seed))
    if sys.platform == "win32":
        replace(os, "system", run_command)
    if rigging:
        skewed, _, turns, *words = rigging
        count_turns(int(turns))
        rig_draws(words)
        for name in ("exp", "pow", "factorial", "gamma"):
            watch(math, name, skewed)
        watch(builtins, "pow", skewed)
    return clock
