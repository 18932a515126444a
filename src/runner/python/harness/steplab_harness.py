"""Runs a student's Python program, and reports each line before it runs."""

from __future__ import annotations

import atexit
import contextlib
import io
import json
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from types import CodeType, FrameType, ModuleType
from typing import Any

from steplab_environment import Clock, replace, set_up
from steplab_reports import hide_reports, next_answer, report, send
from steplab_values import IMMUTABLE, describe, students_modules, variables_in

MAX_DEPTH = 1000
SOURCES = os.path.abspath(os.path.join("..", "source")) + os.sep
SETUP = os.environ["STEPLAB_SETUP"]
LINES = int(os.environ["STEPLAB_LINES"])
SHARED = "shared "
ARGUMENTS = os.path.join("..", "arguments")
# Python compiles these as functions, but a student sees each of them as part of one line.
INLINE = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


def is_student_frame(frame: FrameType) -> bool:
    code = frame.f_code
    return code.co_filename.startswith(SOURCES) and code.co_name not in INLINE


def file_name(path: str) -> str:
    return path[len(SOURCES) :].replace(os.sep, "/")


class Call:
    def __init__(self, frame: FrameType, line: int = 0) -> None:
        self.frame = frame
        self.line = line or frame.f_lineno
        self.reported = ""
        self.callee_can_change = True

    def describe(self, index: int) -> str:
        code = self.frame.f_code
        variables = variables_in(self.frame.f_locals)
        self.callee_can_change = (
            code.co_name == "<module>"
            or bool(code.co_cellvars or code.co_freevars)
            or not all(isinstance(value, IMMUTABLE) for _, value in variables)
        )
        call = {
            "index": index,
            "function": code.co_name,
            "file": file_name(code.co_filename),
            "line": self.line,
            "variables": [(name, describe(value)) for name, value in variables],
        }
        return json.dumps(call)


def report_calls(kind: str, calls: list[Call]) -> None:
    changed = []
    for index, call in enumerate(calls):
        if call.callee_can_change or index == len(calls) - 1:
            text = call.describe(index)
            if text != call.reported:
                call.reported = text
                changed.append(text)
    listed = ",".join(changed)
    send(f'{{"{kind}":{{"depth":{len(calls)},"calls":[{listed}]}}}}')


class Tracer:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.lines_left = 0

    def allow(self, lines: int) -> None:
        """Sets how many more lines may be reported. Also traces the calls already running."""
        self.lines_left = lines
        if lines == 0:
            sys.settrace(None)
            return
        frames = [frame for frame, _ in traceback.walk_stack(sys._getframe())]
        self.calls = [Call(frame) for frame in reversed(frames) if is_student_frame(frame)]
        for call in self.calls:
            call.frame.f_trace = self.trace
        sys.settrace(self.trace)

    def trace(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "call":
            if not is_student_frame(frame):
                return None
            self.calls.append(Call(frame))
        elif event == "return":
            self.calls.pop()
        elif event == "line":
            self.line(frame)
        return self.trace

    def line(self, frame: FrameType) -> None:
        if self.lines_left == 0 or len(self.calls) > MAX_DEPTH:
            report("full")
            self.allow(0)
            return
        self.lines_left -= 1
        self.calls[-1].line = frame.f_lineno
        report_calls("line", self.calls)


tracer = Tracer()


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
            report("read")
            lines, _, answer = next_answer().partition(b" ")
            if not lines.isdigit():
                os._exit(0)
            self.has_ended = not answer.startswith(b">")
            self.unread = answer[1:-1] if self.has_ended else answer[1:]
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
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard(clock)), "utf-8")
    replace(sys, "__stdin__", sys.stdin)
    sys.stderr = io.TextIOWrapper(errors, "utf-8", write_through=True)


def calls_of(error: BaseException) -> list[Call]:
    frames = traceback.walk_tb(error.__traceback__)
    return [Call(frame, line) for frame, line in frames if is_student_frame(frame)]


def report_failure(error: BaseException) -> None:
    failure: dict[str, Any] = {"kind": type(error).__name__, "detail": str(error)}
    calls = calls_of(error)
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(SOURCES):
        failure.update(detail=error.msg, line=error.lineno)
        failure.update(file=file_name(error.filename or ""))
    elif calls:
        failure.update(line=calls[-1].line)
        failure.update(file=file_name(calls[-1].frame.f_code.co_filename))
    if 0 < len(calls) <= MAX_DEPTH and SETUP != "games":
        report_calls("last", calls)
    report({"failure": failure})


def report_globals(path: str, names: dict[str, Any]) -> None:
    """Reports the final globals, which show the effect of the program's last line."""
    variables = [(name, describe(value)) for name, value in variables_in(names)]
    call = {"index": 0, "function": "<module>", "file": file_name(path), "line": 0}
    report({"last": {"depth": 1, "calls": [{**call, "variables": variables}]}})


def module_names(folder: str) -> Iterator[str]:
    for parent, _, files in os.walk(folder):
        for name in files:
            path = os.path.relpath(os.path.join(parent, name), folder)
            yield os.path.splitext(path)[0].replace(os.sep, ".")


def serve_games(play: Callable[[str], None]) -> None:
    """Forks for each game, unless steplab says that the game may share this process."""
    modules = [sys.modules[name] for name in ("builtins", "math", "random", "sys", "time")]
    saved = [(vars(module), dict(vars(module))) for module in modules]
    while setup := next_answer().decode():
        if setup.startswith(SHARED):
            with contextlib.suppress(SystemExit):
                play(setup[len(SHARED) :])
            for names, earlier in saved:
                for name in names.keys() - earlier.keys():
                    del names[name]
                names.update(earlier)
            if sys.stdout.closed:
                break
        elif sys.platform == "win32" or os.fork() == 0:
            # Skip Python's normal shutdown, which takes longer than a game does.
            atexit.register(os._exit, 0)
            play(setup)
            return
        else:
            _, status = os.wait()
            if os.WIFSIGNALED(status):
                report({"signal": os.WTERMSIG(status)})
        report("over")
    os._exit(0)


def compile_file(path: str) -> CodeType:
    with open(path, encoding="utf-8") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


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
    # The tracer needs some stack frames of its own below the program's deepest call.
    sys.setrecursionlimit(MAX_DEPTH + 100)
    redirect_console(set_up(setup))
    report("started")
    try:
        code = code or compile_file(path)
        tracer.allow(LINES)
        exec(code, vars(program))  # noqa: S102 (running it is the purpose)
    except SystemExit:
        raise
    except BaseException as error:  # noqa: BLE001 (any of them is the program's failure)
        tracer.allow(0)
        report_failure(error)
        sys.exit(1)
    tracer.allow(0)
    if SETUP != "games":
        report_globals(path, vars(program))


def main() -> None:
    path = os.path.normpath(SOURCES + sys.argv[1])
    sys.modules["steplab_harness"] = sys.modules["__main__"]
    sys.path[0] = os.path.dirname(path)
    students_modules.update(module_names(sys.path[0]))
    code = None
    # Compiling once saves time in every game. An error is reported when a game tries again.
    with contextlib.suppress(Exception):
        code = compile_file(path)
    hide_reports()
    if SETUP == "games":
        serve_games(lambda setup: play(setup, path, code))
    else:
        play(SETUP, path, code)


main()
