"""Sends reports and reads their answers. The protocol is described in `runner/report.rs`."""

from __future__ import annotations

import json
import os
from types import CodeType
from typing import Any

SOURCES = os.path.abspath(os.path.join("..", "source")) + os.sep
# Python compiles these as functions, but a student sees each of them as part of one line.
INLINE = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<generic", "__annotate__")

# The harness keeps its own copies, so the program may close or replace its standard streams.
answers = os.fdopen(os.dup(0), "rb")
reports = os.fdopen(os.dup(2), "wb")
output = os.dup(1)


def is_students_code(code: CodeType) -> bool:
    return code.co_filename.startswith(SOURCES) and not code.co_name.startswith(INLINE)


def file_name(path: str) -> str:
    return path[len(SOURCES) :].replace(os.sep, "/")


def hide_reports() -> None:
    """Keeps the error output of other processes that the program starts out of the reports."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def send(json_text: str) -> None:
    printed = os.lseek(output, 0, os.SEEK_END)
    reports.write(f"\x1esteplab {printed} {json_text}\n".encode(errors="replace"))
    reports.flush()


def report(message: Any) -> None:
    send(json.dumps(message))


def next_answer() -> bytes:
    return answers.readline()
