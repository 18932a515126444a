"""Reports each line of a C or C++ program before it runs. It runs inside gdb.

gdb's own `step` goes instruction by instruction. A breakpoint on every line is far quicker.
"""

from __future__ import annotations

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

import gdb

sys.path.insert(0, os.path.join("..", "harness"))
from steplab_values import REFERENCES, Reading, blocks_address, reader_of

MAX_DEPTH = 1000
SOURCES = os.path.join("..", "source")
CRASHES = ("SIGSEGV", "SIGBUS", "SIGFPE", "SIGABRT", "SIGILL", "SIGTRAP", "SIGSYS")
SETTINGS = (
    "startup-with-shell off",
    "breakpoint always-inserted on",
    "displaced-stepping off",
    # Stops gdb from finding libthread_db, which reads 2 KB, word by word, at every stop.
    "libthread-db-search-path ../harness",
)


def read_sources() -> dict[str, list[str]]:
    sources = {}
    for parent, _, names in os.walk(SOURCES):
        for name in names:
            path = os.path.join(parent, name)
            with open(path, encoding="utf-8") as file:
                sources[os.path.relpath(path, SOURCES)] = file.read().split("\n")
    return sources


sources = read_sources()
indexed_names = {
    name for lines in sources.values() for name in re.findall(r"(\w+)\s*\[", " ".join(lines))
}


def send(text: str) -> None:
    data = f"\x1esteplab {os.lseek(1, 0, os.SEEK_END)} {text}\n".encode()
    while data:
        data = data[os.write(2, data) :]


def student_file(symtab: gdb.Symtab | None) -> str | None:
    name = os.path.normpath(symtab.filename) if symtab else None
    return name if name in sources else None


def function_block(pc: int) -> gdb.Block | None:
    block = gdb.block_for_pc(pc)
    while block and not block.function:
        block = block.superblock
    return block


class Variable:
    def __init__(self, symbol: gdb.Symbol) -> None:
        kind: Any = symbol.type
        kind = kind.strip_typedefs()
        self.symbol = symbol
        self.name = symbol.name.split("[abi")[0]
        self.is_indexed = self.name in indexed_names
        self.is_reference = kind.code in REFERENCES
        # References and variable-length arrays can have a different address each time.
        self.moves = self.is_reference or getattr(kind, "dynamic", False)
        self.is_plain = kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_FLT, gdb.TYPE_CODE_BOOL)
        self.is_object = kind.code == gdb.TYPE_CODE_STRUCT
        self.read = None if self.moves else reader_of(kind)

    def locate(self, frame: gdb.Frame) -> tuple[int, Any] | None:
        """Returns the variable's address, and the function that reads its value."""
        try:
            value = self.symbol.value(frame)
            value = value.referenced_value() if self.is_reference else value
            if value.address is None:
                return None
            return int(value.address), self.read or reader_of(value.type)
        except gdb.error:
            return None


class Place:
    """An address at which a line begins."""

    def __init__(self, pc: int, file: str, line: int) -> None:
        self.pc = pc
        self.file = file
        self.line = line
        self.function = ""
        self.variables: list[Variable] = []

    def look_up(self) -> None:
        block = gdb.block_for_pc(self.pc)
        variables: dict[str, Variable] = {}
        while block and not self.function:
            symbols = [symbol for symbol in block if self.shows(symbol, block)]
            symbols.sort(key=lambda symbol: (not symbol.is_argument, symbol.line))
            outer = {s.name: variable_of(s, block) for s in symbols if s.name not in variables}
            variables = {**outer, **variables}
            if block.function:
                self.function = block.function.print_name.split("(")[0].split("[abi")[0]
            block = block.superblock
        self.variables = list(variables.values())

    def text(self) -> str:
        return "".join(sources[self.file][self.line - 1 : self.line]).strip()

    def has_object_from(self, other: Place) -> bool:
        """Whether the other place's line declares one of this place's objects, and is no loop."""
        symbols = (it.symbol for it in self.variables if it.is_object)
        return any(it.line == other.line for it in symbols) and not other.text().startswith("for")

    def shows(self, symbol: gdb.Symbol, block: gdb.Block) -> bool:
        if symbol.name.startswith("__") or not (symbol.is_variable or symbol.is_argument):
            return False
        if symbol.is_argument or symbol.line < self.line:
            return True
        # A loop returns to the line that declares its counter, which is then in scope.
        earlier = first_addresses.get((self.file, symbol.line), [])
        return symbol.line == self.line and any(block.start <= pc < self.pc for pc in earlier)


known_variables: dict[tuple[str, int], Variable] = {}
first_addresses: dict[tuple[str, int], list[int]] = {}


def variable_of(symbol: gdb.Symbol, block: gdb.Block) -> Variable:
    key = (symbol.name, block.start)
    if key not in known_variables:
        known_variables[key] = Variable(symbol)
    return known_variables[key]


def symtabs_of(file: str) -> Iterator[gdb.Symtab]:
    """Yields the file's symbol tables. A header has one for each file that includes it."""
    known: set[int] = set()
    lines_with_code: set[int] = set()
    for line in range(1, len(sources[file]) + 1):
        if line in lines_with_code or "{" not in sources[file][line - 1]:
            continue
        try:
            found = gdb.decode_line(f"'{file}':{line}")[1] or ()
        except gdb.error:
            continue
        for place in found:
            if place.pc and place.pc not in known and student_file(place.symtab) == file:
                entries = list(place.symtab.linetable())
                known.update(entry.pc for entry in entries)
                lines_with_code.update(entry.line for entry in entries)
                yield place.symtab


def places_in(file: str, symtab: gdb.Symtab) -> Iterator[Place]:
    """Yields the start of each run of one line's code, and every part of a one-line loop."""
    entries = []
    for entry in symtab.linetable():
        block = function_block(entry.pc) if 0 < entry.line <= len(sources[file]) else None
        if not block or not block.function or entry.pc == block.start:
            continue
        text = sources[file][entry.line - 1]
        is_generated = block.function.name.startswith(("__", "_GLOBAL"))
        if not is_generated and not re.match(r"\s*(struct|class)\b[^(;]*$", text):
            entries.append((entry.pc, (entry.line, block.start), text))
    starts = [i == 0 or entries[i - 1][1] != entry[1] for i, entry in enumerate(entries)]
    runs = Counter(entry[1] for entry, is_start in zip(entries, starts) if is_start)
    for (pc, key, text), is_start in zip(entries, starts):
        first_addresses.setdefault((file, key[0]), []).append(pc)
        if is_start or (runs[key] == 1 and re.search(r"\b(for|while)\b", text)):
            yield Place(pc, file, key[0])


class Call:
    def __init__(self, frame: gdb.Frame, place: Place) -> None:
        self.frame = frame
        self.locations: dict[Variable, tuple[int, Any] | None] = {}
        self.reported = ""
        self.is_plain = True
        self.place = place
        self.move_to(place)

    def move_to(self, place: Place) -> None:
        if not place.function:
            place.look_up()
        # Older versions of GCC go back to an object's declaration to run its destructor.
        self.is_destroying = place.line < self.place.line and self.place.has_object_from(place)
        self.place = place
        self.has_moved = True
        for variable in place.variables:
            if variable.moves or variable not in self.locations:
                self.locations[variable] = variable.locate(self.frame)
                self.is_plain &= variable.is_plain

    def describe(self, index: int, arrays: dict[tuple[int, int], int]) -> str:
        place = self.place
        call = {"index": index, "function": place.function, "file": place.file, "line": place.line}
        variables = values_of(place.variables, self.locations, arrays)
        return json.dumps({**call, "variables": variables})


def values_of(
    variables: list[Variable],
    locations: dict[Variable, tuple[int, Any] | None],
    arrays: dict[tuple[int, int], int],
) -> list[tuple[str, Any]]:
    values = []
    for variable in variables:
        location = locations[variable]
        if location:
            address, read = location
            values.append((variable.name, read(address, Reading(arrays, variable.is_indexed))))
    return values


class LineBreakpoint(gdb.Breakpoint):
    def __init__(self, place: Place) -> None:
        super().__init__(f"*{place.pc}", internal=True)
        self.place = place

    def stop(self) -> bool:
        return tracer.on_breakpoint(self.place)


class Tracer:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.lines_left = 0
        self.is_full = False
        self.breakpoints: list[LineBreakpoint] = []
        self.globals: dict[Variable, tuple[int, Any] | None] = {}
        self.reported_globals = ""
        self.places: dict[int, Place] | None = None

    def prepare(self) -> dict[int, Place]:
        if self.places is not None:
            return self.places
        self.places = {}
        symbols = {}
        for file in sources:
            for symtab in symtabs_of(file):
                self.places.update((place.pc, place) for place in places_in(file, symtab))
                for block in (symtab.global_block(), symtab.static_block()):
                    own = (s for s in block if s.is_variable and student_file(s.symtab))
                    symbols.update({symbol.name: symbol for symbol in own})
        for symbol in sorted(symbols.values(), key=lambda symbol: symbol.line):
            variable = Variable(symbol)
            self.globals[variable] = variable.locate(gdb.newest_frame())
        if gdb.lookup_global_symbol("__wrap_malloc"):
            blocks_address.append(int(gdb.parse_and_eval("(long) &steplab_buffers.blocks")))
        return self.places

    def allow(self, lines: int) -> None:
        """Sets how many more lines may be reported."""
        self.lines_left = lines
        if lines > 0 and not self.breakpoints:
            self.breakpoints = [LineBreakpoint(place) for place in self.prepare().values()]
            self.reset(gdb.newest_frame())
        elif lines == 0:
            while self.breakpoints:
                self.breakpoints.pop().delete()

    def reset(self, frame: gdb.Frame) -> None:
        self.calls = []
        self.reported_globals = ""
        self.calls = self.calls_up_to(frame)

    def calls_up_to(self, innermost: gdb.Frame | None) -> list[Call]:
        """The student's calls, from the outermost to this frame. Known calls are reused."""
        inner: list[Call] = []
        frame = innermost
        while frame and len(inner) <= MAX_DEPTH:
            for index in reversed(range(len(self.calls))):
                if self.calls[index].frame == frame:
                    return self.calls[: index + 1] + inner[::-1]
            found = frame.find_sal()
            file = student_file(found.symtab)
            if file and not (frame.name() or "_").startswith(("__", "_GLOBAL")):
                inner.append(Call(frame, Place(max(found.pc, frame.pc() - 1), file, found.line)))
            frame = frame.older()
        return inner[::-1]

    def on_breakpoint(self, place: Place) -> bool:
        """Handles a breakpoint. Returns True to stop, so that the breakpoints can be removed."""
        if gdb.selected_thread().num != 1:
            return False
        frame = gdb.newest_frame()
        calls = self.calls
        if len(calls) > 1 and calls[-2].frame == frame:
            calls.pop()
        if calls and calls[-1].frame == frame:
            last = calls[-1].place
            is_same_line = last.line == place.line and last.file == place.file
            has_lost_objects = calls[-1].is_destroying and place.text() == "}"
            calls[-1].move_to(place)
            if has_lost_objects or (is_same_line and place.pc > last.pc):
                return False
        else:
            self.calls = self.calls_up_to(frame.older())
            self.calls.append(Call(frame, place))
        self.is_full = self.lines_left == 0 or len(self.calls) > MAX_DEPTH
        if not self.is_full:
            self.lines_left -= 1
            self.report("line")
        return self.is_full

    def report(self, kind: str) -> None:
        arrays: dict[tuple[int, int], int] = {}
        variables = json.dumps(values_of(list(self.globals), self.globals, arrays))
        # If only scalars are involved, a call cannot change its callers' variables.
        are_independent = all(call.is_plain for call in self.calls[1:]) and all(it.is_plain for it in self.globals)
        changed = []
        for index, call in enumerate(self.calls):
            if call.has_moved or not are_independent:
                call.has_moved = False
                text = call.describe(index, arrays)
                if text != call.reported:
                    call.reported = text
                    changed.append(text)
        state = f'"depth":{len(self.calls)},"calls":[{",".join(changed)}]'
        if variables != self.reported_globals:
            self.reported_globals = variables
            state += f',"globals":{variables}'
        send(f'{{"{kind}":{{{state}}}}}')

    def report_crash(self, signal: str) -> None:
        self.prepare()
        self.reset(gdb.newest_frame())
        failure: dict[str, Any] = {"kind": signal}
        if self.calls:
            failure.update(file=self.calls[-1].place.file, line=self.calls[-1].place.line)
        if len(self.calls) <= MAX_DEPTH:
            self.report("last")
        elif signal == "SIGSEGV":
            # Where the innermost call runs out of stack is chance, so name the line that made it.
            caller = self.calls[-2].place
            failure.update(kind="StackOverflowError", file=caller.file, line=caller.line)
        send(json.dumps({"failure": failure}))


tracer = Tracer()


def main() -> int:
    for setting in SETTINGS:
        gdb.execute(f"set {setting}")
    stops: list[Any] = []
    gdb.events.stop.connect(stops.append)
    gdb.Breakpoint("steplab_lines_changed", internal=True)
    gdb.execute("run")
    while gdb.selected_inferior().pid:
        signal = getattr(stops.pop(), "stop_signal", None)
        if signal in CRASHES:
            # On an older kernel, the sandbox turns the signal from abort into SIGSYS.
            tracer.report_crash("SIGABRT" if signal == "SIGSYS" else signal)
            gdb.execute("kill")
            return 1
        if tracer.is_full:
            send('"full"')
            tracer.is_full = False
            tracer.allow(0)
        elif not signal:
            tracer.allow(int(gdb.parse_and_eval("steplab_lines")))
        gdb.execute("continue")
    code = gdb.convenience_variable("_exitcode")
    return 1 if code is None else int(code)


# Skip gdb's normal shutdown, which takes longer than a short program does.
os._exit(main())
