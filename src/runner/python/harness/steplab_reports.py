"""Sends reports, and takes their answers. They are described in `programs/report.rs`."""

from __future__ import annotations

import json
import sys
from typing import Any

MARK = "\x1esteplab "

real_input = sys.stdin.buffer
real_output = sys.stdout.buffer


def send(text: str) -> None:
    real_output.write(text.encode(errors="replace"))
    real_output.flush()


def report(message: Any) -> None:
    send(MARK + json.dumps(message) + "\n")


def next_answer() -> bytes:
    return real_input.readline()
