"""Runs a student's Python program, with our input, clock and random numbers."""

from __future__ import annotations

import atexit
import contextlib
import functools
import io
import os
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from types import CodeType, FrameType, ModuleType
from typing import Any

from steplab_environment import PATCHED_MODULES, Clock, replace, set_up
from steplab_reports import (
    SOURCES,
    file_name,
    hide_reports,
    is_students_code,
    next_answer,
    report,
)

SETUP = os.environ["STEPLAB_SETUP"]
LINES = int(os.environ["STEPLAB_LINES"])
SHARED = "shared "
ARGUMENTS = os.path.join("..", "arguments")
# Only on Windows does Python translate the line ends of its input.
NEWLINE = None if sys.platform == "win32" else "\n"
RECURSION_LIMIT = sys.getrecursionlimit()

tracer = None
# A referee's games have no lines, and start sooner without these.
if LINES:
    from steplab_marks import compile_with_marks
    from steplab_tracer import Tracer
    from steplab_values import students_modules

    tracer = Tracer(LINES)


class Keyboard(io.RawIOBase):
    """Asks steplab for a line whenever the program has read all of the previous one."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.unread = b""
        self.has_ended = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        if not self.unread and not self.has_ended:
            self.clock.add_typing_delay()
            if tracer:
                tracer.catch_up()
            report("read")
            lines, _, answer = next_answer().partition(b" ")
            if not lines.isdigit():
                os._exit(0)
            self.has_ended = not answer.startswith(b">")
            self.unread = answer[1:-1] if self.has_ended else answer[1:]
            if tracer:
                tracer.allow(int(lines))
        count = min(len(buffer), len(self.unread))
        buffer[:count] = self.unread[:count]
        self.unread = self.unread[count:]
        return count


class ErrorOutput(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        report({"stderr": bytes(data).decode(errors="replace")})
        return len(data)


def redirect_console(clock: Clock) -> None:
    errors: Any = ErrorOutput()
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(clock)), "utf-8", newline=NEWLINE)
    replace(sys, "__stdin__", sys.stdin)
    sys.stderr = io.TextIOWrapper(errors, "utf-8", write_through=True)


def calls_of(error: BaseException) -> list[tuple[FrameType, int]]:
    calls, place = [], error.__traceback__
    while place:
        if is_students_code(place.tb_frame.f_code):
            calls.append((place.tb_frame, place.tb_lineno))
        place = place.tb_next
    return calls


def report_failure(error: BaseException) -> None:
    failure: dict[str, Any] = {"kind": type(error).__name__, "detail": str(error)}
    calls = calls_of(error)
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(SOURCES):
        failure.update(detail=error.msg, line=error.lineno)
        failure.update(file=file_name(error.filename or ""))
    elif calls:
        frame, line = calls[-1]
        failure.update(line=line, file=file_name(frame.f_code.co_filename))
    if isinstance(error, (AttributeError, ImportError)):
        for name in module_names(sys.path[0]):
            if f"'{name}'" in str(error) and PathFinder.find_spec(name, sys.path[1:]):
                failure.update(cause={"hides": name})
    report({"failure": failure})


def module_names(folder: str) -> Iterator[str]:
    for parent, _, files in os.walk(folder):
        for name in files:
            path = os.path.relpath(os.path.join(parent, name), folder)
            yield os.path.splitext(path)[0].replace(os.sep, ".")


def serve_games(path: str) -> None:
    """Forks for each game, unless steplab says that the game may share this process."""
    modules = [sys, *PATCHED_MODULES]
    saved = [(vars(module), dict(vars(module))) for module in modules]
    while setup := next_answer().decode():
        is_shared = setup.startswith(SHARED)
        setup = setup.removeprefix(SHARED)
        code = compiled(path, edit=setup.split()[2])
        if is_shared:
            with contextlib.suppress(SystemExit):
                play(setup, path, code)
            for names, earlier in saved:
                for name in names.keys() - earlier.keys():
                    del names[name]
                names.update(earlier)
            if sys.stdout.closed:
                break
        elif sys.platform == "win32" or os.fork() == 0:
            # Skip Python's normal shutdown, which takes longer than a game does.
            atexit.register(os._exit, 0)
            play(setup, path, code)
            return
        else:
            _, status = os.wait()
            if os.WIFSIGNALED(status):
                report({"signal": os.WTERMSIG(status)})
        report("over")
    os._exit(0)


def compile_file(path: str) -> CodeType:
    with open(path, encoding="utf-8") as source:
        text = source.read()
    return compile_with_marks(text, path) if tracer else compile(text, path, "exec", dont_inherit=True)


@functools.lru_cache(maxsize=1)
def compiled(path: str, edit: str) -> CodeType | None:
    """Compiles once for each edit of the file. An error is reported when a game tries again."""
    with contextlib.suppress(Exception):
        return compile_file(path)
    return None


def forget_hidden_modules(names: list[str]) -> None:
    """The harness has imported modules that the student's files of the same names must hide."""
    for name in names:
        origin = getattr(getattr(sys.modules.get(name), "__spec__", None), "origin", None)
        if origin not in (None, "built-in", "frozen"):
            del sys.modules[name]


def depth() -> int:
    frame, count = sys._getframe().f_back, 0
    while frame:
        frame, count = frame.f_back, count + 1
    return count


def read_arguments() -> list[str]:
    if not os.path.exists(ARGUMENTS):
        return []
    with open(ARGUMENTS, encoding="utf-8", newline="") as file:
        return file.read().split("\0")[:-1]


def play(setup: str, path: str, code: CodeType | None) -> None:
    program = ModuleType("__main__")
    program.__file__ = path
    sys.modules["__main__"] = program
    sys.argv = [file_name(path), *read_arguments()]
    # The harness's own calls do not count. Before Python 3.12, `exec` is one of them.
    sys.setrecursionlimit(RECURSION_LIMIT + depth() + (sys.version_info < (3, 12)))
    redirect_console(set_up(setup))
    report("started")
    try:
        code = code or compile_file(path)
        if tracer:
            tracer.start()
        exec(code, vars(program))  # noqa: S102 (running it is the purpose)
    except SystemExit:
        raise
    except BaseException as error:  # noqa: BLE001 (any of them is the program's failure)
        if tracer:
            tracer.finish(calls_of(error))
        report_failure(error)
        sys.exit(1)
    finally:
        if tracer:
            tracer.finish([])


def main() -> None:
    path = os.path.normpath(SOURCES + sys.argv[1])
    sys.modules["steplab_harness"] = sys.modules["__main__"]
    sys.path[0] = os.path.dirname(path)
    names = list(module_names(sys.path[0]))
    forget_hidden_modules(names)
    if tracer:
        students_modules.update(names)
    code = compiled(path, edit="0")
    hide_reports()
    if SETUP == "games":
        serve_games(path)
    else:
        play(SETUP, path, code)


main()
