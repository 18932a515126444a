"""Reports each line before it runs, each return, and the variables that have changed."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from importlib.machinery import SourceFileLoader
from json.encoder import encode_basestring_ascii as quoted
from opcode import opmap, opname
from types import BuiltinMethodType, CodeType, FrameType, MethodType
from typing import Any

from steplab_marks import (
    MAX_MARKS,
    Statement,
    compile_with_marks,
    marks,
    start_marking,
    statements,
    stop_marking,
)
from steplab_objects import Heap, Tracked
from steplab_reports import SOURCES, file_name, is_students_code, report
from steplab_values import is_shown

# Python's own limit is 1,000, and a program must meet it just as it would with no tracer.
MAX_DEPTH = 990
TRACER_FRAMES = 50
MAX_CHARS_SENT = 200_000_000
BATCH = 500
EAGER_CHARS = 50_000
# Comparing all the objects may cost this many items for each step.
ITEMS_PER_STEP = 4
RECENT_MARKS = 4
IS_FUNCTION = 1
BOUND = (MethodType, BuiltinMethodType, super)
MISSING = object()
NO_STATEMENT = Statement(0, may_block=True)


class Function:
    """What is the same for all the calls of one piece of code."""

    def __init__(self, code: CodeType) -> None:
        operations = set(code.co_code[::2])
        self.update = f'{{"call":[{quoted(code.co_name)},{quoted(file_name(code.co_filename))}]}}'
        self.statements = statements.get(code.co_filename, {})
        self.is_module = code.co_name == "<module>"
        self.is_function = bool(code.co_flags & IS_FUNCTION)
        self.sets_globals = opmap["STORE_GLOBAL"] in operations and not self.is_module
        self.sets_cells = opmap["STORE_DEREF"] in operations and bool(code.co_freevars)
        self.sets_outer = self.sets_globals or self.sets_cells


class Call:
    __slots__ = ("frame", "function", "index", "is_raising", "marked", "saved", "statement")

    def __init__(self, frame: FrameType, function: Function, index: int) -> None:
        self.frame = frame
        self.function = function
        self.index = index
        self.statement = NO_STATEMENT
        self.saved: dict[str, Any] = {}
        # The objects that its statement has marked, and may still be changing.
        self.marked: list[Tracked] = []
        self.is_raising = False


class Tracer:
    def __init__(self, lines: int) -> None:
        self.heap = Heap()
        self.calls: list[Call] = []
        self.functions: dict[CodeType, Function | None] = {}
        self.lines_left = lines
        self.steps_until_all = 0
        self.is_tracing = False
        self.recursion_limit = 0
        self.trace_call = self.trace_in_call

    def start(self) -> None:
        usual = SourceFileLoader.source_to_code

        def source_to_code(loader: Any, data: Any, path: Any, *more: Any, **named: Any) -> Any:
            if str(path).startswith(SOURCES):
                return compile_with_marks(data, path)
            return usual(loader, data, path, *more, **named)

        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self.leave_fork)
        type.__setattr__(SourceFileLoader, "source_to_code", source_to_code)
        self.recursion_limit = sys.getrecursionlimit() + TRACER_FRAMES
        sys.setrecursionlimit(self.recursion_limit)
        self.is_tracing = True
        start_marking()
        sys.settrace(self.trace_entry)

    def leave_fork(self) -> None:
        self.heap.updates.clear()
        self.stop()

    def stop(self, limit: str | None = None) -> None:
        if not self.is_tracing:
            return
        sys.settrace(None)
        self.is_tracing = False
        self.heap.send()
        if limit:
            report({"full": limit})
        stop_marking()
        self.heap, self.calls = Heap(), []
        if sys.getrecursionlimit() == self.recursion_limit:
            try:
                sys.setrecursionlimit(self.recursion_limit - TRACER_FRAMES)
            except RecursionError:
                return

    def allow(self, lines: int) -> None:
        """Sets how many more lines may be reported. Tracing that has stopped cannot start again."""
        self.lines_left = lines
        if lines == 0:
            self.stop()

    def trace_entry(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        if not is_students_code(frame.f_code):
            return None
        if len(self.calls) >= MAX_DEPTH:
            self.stop("depth")
            return None
        return self.trace_in_call(frame, "call", None)

    def trace_in_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        try:
            if event == "line":
                self.line(frame)
            elif event == "call":
                self.enter(frame, frame.f_lineno)
            elif event == "return":
                self.leave(frame, argument)
            else:
                self.calls[-1].is_raising = True
        except Exception:  # noqa: BLE001 (none of them may reach the program)
            self.stop("harness")
        return self.trace_call if self.is_tracing else None

    def enter(self, frame: FrameType, line: int) -> None:
        if self.calls:
            caller = self.calls[-1]
            if caller.function.is_function or caller.function.is_module:
                self.add_variables(caller)
            earlier = len(caller.marked)
            self.take_marks(caller)
            for tracked in caller.marked[max(0, earlier - RECENT_MARKS) :]:
                self.heap.compare(tracked)
        function = self.functions.get(frame.f_code)
        if function is None or function.statements is not statements.get(frame.f_code.co_filename):
            function = self.functions[frame.f_code] = Function(frame.f_code)
        self.calls.append(Call(frame, function, len(self.calls)))
        self.heap.updates += (function.update, f'{{"at":{line}}}')

    def line(self, frame: FrameType) -> None:
        call = self.calls[-1]
        line = frame.f_lineno
        earlier = call.statement
        statement = call.statement = call.function.statements.get(line, NO_STATEMENT)
        call.is_raising = False
        is_same = statement.first_line == earlier.first_line
        if is_same and statement.has_comprehension:
            return
        if self.add_changes(call, earlier, is_same and statement.has_several_lines):
            updates = self.heap.updates
            updates.append(f'{{"line":{line}}}')
            # Even a line with no call can hang, so a short run holds nothing back.
            if statement.may_block or len(updates) > BATCH or self.heap.chars_sent < EAGER_CHARS:
                self.heap.send()

    def leave(self, frame: FrameType, value: Any) -> None:
        call, heap = self.calls[-1], self.heap
        operation = opname[frame.f_code.co_code[frame.f_lasti]]
        is_yield = operation in ("YIELD_VALUE", "RESUME") and not call.is_raising
        is_step = call.function.is_function and (operation.startswith("RETURN") or is_yield)
        self.lines_left += not is_step
        if not self.add_changes(call, call.statement, False):
            return
        self.calls.pop()
        if is_step:
            text = heap.encode(value)
            heap.add_new_objects()
            heap.updates.append(f'{{"return":[{frame.f_lineno},{text}]}}')
        elif self.calls:
            heap.updates.append(f'{{"depth":{len(self.calls)}}}')
        heap.dropped += map(id, (value, *call.saved.values()))
        heap.send()

    def add_changes(self, call: Call, statement: Statement, goes_on: bool) -> bool:
        """Adds what a statement has changed. Returns False if tracing has to stop instead."""
        heap = self.heap
        self.lines_left -= 1
        if self.lines_left < 0 or heap.chars_sent > MAX_CHARS_SENT:
            self.stop("lines" if self.lines_left < 0 else "size")
            return False
        self.add_variables(call)
        if call.function.sets_outer:
            self.add_outer_variables(call)
        if marks or call.marked:
            self.take_marks(call)
            self.compare_marked(call.marked, statement.changes_part)
            if not goes_on:
                call.marked.clear()
            self.steps_until_all -= 1
            if self.steps_until_all < 0:
                self.compare_all()
        if heap.new:
            heap.add_new_objects()
        if heap.dropped:
            heap.release()
        return True

    def compare_marked(self, marked: Iterable[Tracked], with_parts: bool) -> None:
        heap = self.heap
        heap.add_new_objects()
        for tracked in dict.fromkeys(marked) if with_parts else ():
            for part in filter(None, map(heap.table.get, map(id, tracked.contents[1]))):
                heap.compare(part)
                heap.add_new_objects()
        for tracked in dict.fromkeys(marked):
            heap.compare(tracked)
            heap.dropped.append(id(tracked.value))

    def compare_all(self) -> None:
        """Finds the changes that library code has made to objects which it was not given."""
        self.heap.add_new_objects()
        self.steps_until_all = self.heap.compare_all() // ITEMS_PER_STEP

    def take_marks(self, call: Call) -> None:
        table = self.heap.table
        if len(marks) == MAX_MARKS:
            self.steps_until_all = 0
        self.heap.add_new_objects()
        while marks:
            value = marks.popleft()
            tracked = table.get(id(value.__self__ if type(value) in BOUND else value))
            if tracked:
                call.marked.append(tracked)

    def add_variables(self, call: Call) -> None:
        frame, saved = call.frame, call.saved
        # On Python 3.12, reading a module's f_locals can change its variables.
        names = frame.f_globals if call.function.is_module else frame.f_locals
        get = saved.get
        for name, value in names.items():
            if get(name, MISSING) is not value:
                self.set_variable(call, name, value)
        if len(saved) > len(names):
            for name in [name for name in saved if name not in names]:
                self.set_variable(call, name, MISSING)

    def set_variable(self, call: Call, name: str, value: Any) -> None:
        heap = self.heap
        earlier = call.saved.get(name, MISSING)
        if id(earlier) in heap.table:
            heap.dropped.append(id(earlier))
        call.saved[name] = value
        if value is MISSING:
            del call.saved[name]
        if value is not MISSING and is_shown(name, value):
            heap.updates.append(f'{{"set":[{call.index},{quoted(name)},{heap.encode(value)}]}}')
        elif earlier is not MISSING and is_shown(name, earlier):
            heap.updates.append(f'{{"forget":[{call.index},{quoted(name)}]}}')

    def add_outer_variables(self, call: Call) -> None:
        """For a function that has `global` or `nonlocal`."""
        sets_cells = call.function.sets_cells
        for outer in self.calls[:-1] if sets_cells else self.calls[:2]:
            if outer.function.is_module or (sets_cells and outer.frame.f_code.co_cellvars):
                self.add_variables(outer)

    def catch_up(self) -> None:
        """Reports the state with no step, before the program waits."""
        if self.is_tracing and self.calls and sys.gettrace():
            sys.settrace(None)
            self.compare_all()
            self.heap.add_new_objects()
            self.heap.send()
            sys.settrace(self.trace_entry)

    def finish(self, crashed_calls: list[tuple[FrameType, int]]) -> None:
        """An exception has unwound its calls by now, so they are reported again."""
        sys.settrace(None)
        if self.is_tracing:
            self.heap.updates += ['{"depth":0}'] if crashed_calls else []
            for frame, line in crashed_calls[:MAX_DEPTH]:
                self.enter(frame, line)
                self.add_variables(self.calls[-1])
            self.compare_all()
            self.heap.add_new_objects()
        self.stop()
