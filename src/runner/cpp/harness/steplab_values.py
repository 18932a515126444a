"""Describes a C or C++ program's values for a recording. It runs inside gdb.

Asking gdb for each number is slow, so each type gets a function that reads its bytes.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import gdb

MAX_VALUES = 1000
MAX_CHARS = 1000
MAX_DEPTH = 24
MAX_INTEGER = 2**63 - 1
# Must match BLOCKS in harness.c.
BLOCKS = 65521
# The bytes that GCC and Clang are told to fill uninitialised variables with.
UNSET_BYTES = (b"\xfe", b"\xaa")
UNSET = {"unset": True}
INTEGER_FORMATS = {1: "b", 2: "h", 4: "i", 8: "q"}
FLOAT_FORMATS = {4: "f", 8: "d"}
REFERENCES = (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)


def word(text: str) -> dict[str, str]:
    return {"word": text}


def memory(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size)) if size else b""


def pointers_at(address: int, count: int) -> tuple[int, ...]:
    return struct.unpack(f"{count}P", memory(address, struct.calcsize(f"{count}P")))


def text_of(data: bytes) -> str:
    return data.decode(errors="replace")


class Reading:
    """Limits the reading of one variable, whose value may be too large or contain a cycle."""

    def __init__(self, arrays: dict[tuple[int, int], int], is_indexed: bool) -> None:
        # The lengths of the arrays seen so far in this step, by address and item size.
        self.arrays = arrays
        self.is_indexed = is_indexed
        self.budget = MAX_VALUES
        self.followed: list[int] = []

    def take(self, wanted: int) -> int:
        taken = max(0, min(wanted, self.budget))
        self.budget -= taken
        return taken


Reader = Callable[[int, Reading], Any]
readers: dict[str, Reader] = {}


def reader_of(declared: gdb.Type) -> Reader:
    kind = declared.strip_typedefs().unqualified()
    name = str(kind)
    # Anonymous types all print the same, so a cached reader may be for a different type.
    if name not in readers or "{...}" in name:
        readers[name] = guarded(new_reader(kind))
    return readers[name]


def guarded(read: Reader) -> Reader:
    def read_or_give_up(address: int, reading: Reading) -> Any:
        try:
            return read(address, reading)
        except (gdb.error, OverflowError, ValueError):
            return UNSET

    return read_or_give_up


def new_reader(kind: gdb.Type) -> Reader:
    numbers = number_reader(kind)
    if numbers:
        return lambda address, _: numbers(address, 1)[0]
    if kind.code == gdb.TYPE_CODE_ARRAY:
        low, high = kind.range()
        items = list_reader(kind.target())
        return lambda address, reading: items(address, high - low + 1, reading)
    if kind.code == gdb.TYPE_CODE_PTR or kind.code in REFERENCES:
        return pointer_reader(kind)
    if kind.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
        is_library = (kind.name or "").startswith(("std::", "_"))
        return library_reader(kind) if is_library else object_reader(kind)
    if kind.code == gdb.TYPE_CODE_FLT:
        return lambda address, _: real(float(value_at(address, kind)))
    return lambda address, _: word(str(value_at(address, kind)))


def value_at(address: int, kind: gdb.Type) -> gdb.Value:
    return gdb.Value(address).cast(kind.pointer()).dereference()


def real(number: float) -> Any:
    return number if math.isfinite(number) else word(str(number))


def short_real(number: float) -> Any:
    """Rounds to the fewest digits that still identify the same 32-bit float."""
    for digits in (6, 7, 8):
        short = float(f"{number:.{digits}g}")
        if abs(short) < 3e38 and struct.unpack("f", struct.pack("f", short))[0] == number:
            return short
    return real(float(f"{number:.9g}"))


def is_letter(kind: gdb.Type) -> bool:
    return kind.strip_typedefs().unqualified().name == "char"


def number_reader(kind: gdb.Type) -> Callable[[int, int], list[Any]] | None:
    """Returns a reader of consecutive numbers, characters, booleans or enums."""
    size = kind.sizeof
    present: Callable[[Any], Any]
    code = INTEGER_FORMATS.get(size)
    if kind.code == gdb.TYPE_CODE_FLT:
        code = FLOAT_FORMATS.get(size)
        present = short_real if size == 4 else real
    elif kind.code == gdb.TYPE_CODE_BOOL:
        present = bool
    elif kind.code == gdb.TYPE_CODE_ENUM:
        names = {field.enumval: word(str(field.name).split("::")[-1]) for field in kind.fields()}
        present = lambda number: names.get(number, number)
    elif is_letter(kind):
        present = lambda number: {"letter": chr(number % 256)}
    elif kind.code in (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR):
        if code and "unsigned" in str(kind):
            code = code.upper()
        present = lambda number: word(str(number)) if number > MAX_INTEGER else number
    else:
        return None
    if not code:
        return None
    # An integer of one or two bytes could equal the fill pattern by chance.
    can_tell = size >= 4 or kind.code == gdb.TYPE_CODE_BOOL or is_letter(kind)
    unset = [struct.unpack(code, byte * size)[0] for byte in UNSET_BYTES if can_tell]

    def read(address: int, count: int) -> list[Any]:
        numbers = struct.unpack(f"{count}{code}", memory(address, count * size))
        return [UNSET if number in unset else present(number) for number in numbers]

    return read


def list_reader(declared: gdb.Type) -> Callable[[int, int, Reading], Any]:
    item = declared.strip_typedefs().unqualified()
    size = item.sizeof
    numbers = number_reader(item)
    are_letters = is_letter(item)
    read_item: list[Reader] = []

    def read(address: int, count: int, reading: Reading) -> Any:
        reading.arrays.setdefault((address, size), count)
        shown = reading.take(count)
        if are_letters:
            text, end, _ = memory(address, shown).partition(b"\0")
            if end and UNSET_BYTES[0] not in text:
                return text_of(text)
        if numbers:
            items = numbers(address, shown)
        else:
            # The reader is created lazily, because a type may contain a list of itself.
            read_item[:] = read_item or [reader_of(item)]
            items = [read_item[0](address + index * size, reading) for index in range(shown)]
        return items + [word(f"… {count - shown} more")] if count > shown else items

    return read


blocks_address: list[int] = []


def length_of_array(address: int, size: int, reading: Reading) -> int:
    """How many items there are from this address on, or 0 if no array is known to lie there."""
    for (start, item_size), count in reading.arrays.items():
        if item_size == size and start <= address < start + count * size:
            return count - (address - start) // size if reading.is_indexed else 0
    for table in blocks_address:
        start, length = pointers_at(table + address % BLOCKS * struct.calcsize("2P"), 2)
        if start == address and length % size == 0:
            return length // size
    return 0


def c_string(address: int) -> str:
    text = b""
    while len(text) < MAX_CHARS and b"\0" not in text:
        # Read only up to the next multiple of 64, to avoid crossing into an unmapped page.
        text += memory(address + len(text), 64 - (address + len(text)) % 64)
    return text_of(text.partition(b"\0")[0])


def pointer_reader(kind: gdb.Type) -> Reader:
    target = kind.target().strip_typedefs()
    if target.code in (gdb.TYPE_CODE_VOID, gdb.TYPE_CODE_FUNC) or target.sizeof == 0:
        return lambda address, _: word("pointer") if pointers_at(address, 1)[0] else None
    is_pointer = kind.code == gdb.TYPE_CODE_PTR
    is_text = is_pointer and is_letter(target)
    is_shown_inline = not is_pointer or target.code == gdb.TYPE_CODE_STRUCT
    items = list_reader(target)
    read_target: list[Reader] = []

    def follow(to: int, reading: Reading) -> Any:
        count = length_of_array(to, target.sizeof, reading) if is_pointer else 0
        if count > 1 or (count == 1 and reading.is_indexed and not is_shown_inline):
            return items(to, count, reading)
        if is_text:
            return c_string(to)
        read_target[:] = read_target or [reader_of(target)]
        value = read_target[0](to, reading)
        return value if is_shown_inline or value is UNSET else {"to": value}

    def read(address: int, reading: Reading) -> Any:
        (to,) = pointers_at(address, 1)
        if to == 0:
            return None
        if to in reading.followed:
            return word(f"(that {short_name(target)} again)")
        if len(reading.followed) == MAX_DEPTH:
            return word(short_name(target))
        reading.followed.append(to)
        try:
            return follow(to, reading)
        finally:
            reading.followed.pop()

    return read


def short_name(kind: gdb.Type) -> str:
    return (kind.name or "struct").split("<")[0].split("::")[-1]


def fields_of(kind: gdb.Type, offset: int = 0) -> Iterator[tuple[str, int, gdb.Type]]:
    for field in kind.fields():
        # A static field has no offset in the object.
        place = getattr(field, "bitpos", None)
        if place is None or field.type is None or field.artificial or field.bitsize:
            continue
        if field.is_base_class or not field.name:
            yield from fields_of(field.type.strip_typedefs(), offset + place // 8)
        else:
            yield field.name, offset + place // 8, field.type


def object_reader(kind: gdb.Type) -> Reader:
    name = short_name(kind)
    fields = [(field, offset, reader_of(held)) for field, offset, held in fields_of(kind)]

    def read(address: int, reading: Reading) -> Any:
        shown = fields[: reading.take(len(fields))]
        values = [(field, of(address + offset, reading)) for field, offset, of in shown]
        return {"kind": name, "fields": values}

    return read


def library_reader(kind: gdb.Type) -> Reader:
    name = kind.name or ""
    if name.startswith("std::__cxx11::basic_string<char,"):
        return read_string
    if name.startswith("std::vector<") and not name.startswith("std::vector<bool"):
        return vector_reader(kind.template_argument(0))
    if name.startswith("std::array<"):
        return reader_of(next(fields_of(kind))[2])
    if name.startswith("std::pair<"):
        return object_reader(kind)
    return lambda address, reading: printed(value_at(address, kind), reading)


def read_string(address: int, _: Reading) -> str:
    start, length = pointers_at(address, 2)
    return text_of(memory(start, min(length, MAX_CHARS)))


def vector_reader(item: gdb.Type) -> Reader:
    items = list_reader(item)

    def read(address: int, reading: Reading) -> Any:
        start, end, limit = pointers_at(address, 3)
        if not start <= end <= limit or len(reading.followed) == MAX_DEPTH:
            return UNSET
        reading.followed.append(address)
        try:
            return items(start, (end - start) // item.sizeof, reading)
        finally:
            reading.followed.pop()

    return read


def printed(value: gdb.Value, reading: Reading) -> Any:
    """Reads any other standard container through gdb's pretty-printers."""
    printer: Any = gdb.default_visualizer(value)
    name = short_name(value.type.strip_typedefs())
    if not hasattr(printer, "children") or len(reading.followed) == MAX_DEPTH:
        return word(name)
    children = [child for _, child in islice(printer.children(), reading.budget)]
    reading.take(len(children))
    reading.followed.append(0)
    try:
        items = [child_value(child, reading) for child in children]
    finally:
        reading.followed.pop()
    if name.endswith("map"):
        keys = (key.get("letter", key.get("word")) if type(key) is dict else key for key in items[::2])
        return {"kind": name, "fields": [(str(key), item) for key, item in zip(keys, items[1::2])]}
    return items[0] if name.endswith("_ptr") and items else items


def child_value(child: Any, reading: Reading) -> Any:
    if not isinstance(child, gdb.Value):
        return child
    if child.address is None:
        return word(str(child))
    return reader_of(child.type)(int(child.address), reading)
