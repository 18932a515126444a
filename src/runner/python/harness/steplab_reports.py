"""Sends reports and reads their answers. The protocol is described in `runner/report.rs`."""

from __future__ import annotations

import json
import sys
from typing import Any

PREFIX = "\x1esteplab "

real_input = sys.stdin.buffer
real_output = sys.stdout.buffer


def send(text: str) -> None:
    real_output.write(text.encode(errors="replace"))
    real_output.flush()


def report(message: Any) -> None:
    send(PREFIX + json.dumps(message) + "\n")


def next_answer() -> bytes:
    return real_input.readline()
