"""Reads Python's values for a recording, without running any of the student's code."""

from __future__ import annotations

import math
from collections import OrderedDict, deque
from collections.abc import Callable
from functools import partial
from itertools import islice
from json.encoder import encode_basestring_ascii as quoted
from types import (
    BuiltinFunctionType,
    FunctionType,
    MemberDescriptorType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

MAX_ITEMS = 1000
MAX_CHARS = 1000
MAX_INTEGER = 2**63 - 1
# Python refuses to convert an integer that is much larger than this to a string.
MAX_BITS = 13_000

DEFINITIONS = (ModuleType, FunctionType, BuiltinFunctionType, type)
LISTS = (list, tuple, deque, set, frozenset, bytearray)
# These cannot change, and their text says all that there is to say.
UNCHANGING = ("Decimal", "Fraction", "complex", "range", "bytes", "date", "datetime", "timedelta")

# The keys, or None for a list. Then the items, and how many more there are.
Contents = tuple["list[Any] | None", list[Any], int]
Reader = Callable[[Any], Contents]

students_modules = {"__main__"}


def is_shown(name: object, value: Any) -> bool:
    kind = type(value)
    if type(name) is not str or name.startswith(("__", ".")):
        return False
    return kind is int or not (
        issubclass(kind, DEFINITIONS) or kind.__module__ in ("typing", "__future__")
    )


def cut(text: str) -> str:
    text = text if len(text) <= MAX_CHARS else text[:MAX_CHARS] + "…"
    return text if text.isascii() else text.encode(errors="replace").decode()


def word(text: str) -> str:
    return f'{{"word":{quoted(text)}}}'


def plain(value: Any) -> str:
    """The JSON of a value that is not recorded as an object."""
    kind = type(value)
    if kind is str:
        return quoted(cut(value))
    if kind is bool or value is None:
        return "null" if value is None else "true" if value else "false"
    if kind is not float and kind is not int and is_enum(kind):
        fields = vars(value)
        return word(fields.get("_name_") or f"{kind.__name__}({plain(fields.get('_value_'))})")
    if issubclass(kind, float):
        return float.__repr__(value) if math.isfinite(value) else word(float.__repr__(value))
    if issubclass(kind, int):
        bits = int.bit_length(value)
        text = int.__repr__(value) if bits < MAX_BITS else f"… a number of {bits} bits"
        return text if bits < 64 else word(text)
    if issubclass(kind, str):
        return quoted(cut(str.__str__(value)))
    is_unchanging = kind.__name__ in UNCHANGING and not is_students(kind)
    return word(cut(str(value)) if is_unchanging else kind.__name__)


def is_enum(kind: type) -> bool:
    return any(base.__module__ == "enum" for base in kind.__mro__)


def is_students(kind: type) -> bool:
    return kind.__module__ in students_modules


def read_list(value: list[Any]) -> Contents:
    return None, value[:MAX_ITEMS], max(0, len(value) - MAX_ITEMS)


def read_items(base: Any, value: Any) -> Contents:
    items = list(islice(base.__iter__(value), MAX_ITEMS))
    return None, items, base.__len__(value) - len(items)


def read_entries(base: Any, value: Any) -> Contents:
    keys = list(islice(base.keys(value), MAX_ITEMS))
    return keys, list(islice(base.values(value), MAX_ITEMS)), base.__len__(value) - len(keys)


def read_fields(slots: list[Any], read_own_items: Reader | None, value: Any) -> Contents:
    """A subclass of a list or a dictionary has its items after its fields."""
    fields = {}
    for slot in slots:
        try:
            fields[slot.__name__] = slot.__get__(value)
        except AttributeError:
            continue
    if type(value).__dictoffset__:
        fields.update(object.__getattribute__(value, "__dict__"))
    keys, items, more = read_own_items(value) if read_own_items else ([], [], 0)
    if not fields:
        return keys, items, more
    keys, items = [*fields, *(keys or range(len(items)))], [*fields.values(), *items]
    return keys[:MAX_ITEMS], items[:MAX_ITEMS], more + max(0, len(keys) - MAX_ITEMS)


def reader_for(kind: type) -> Reader | None:
    """Returns None unless values of this type are recorded as objects."""
    if issubclass(kind, (int, float, str, *DEFINITIONS)) or is_enum(kind):
        return None
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        names = list(kind._fields)
        return lambda value: (names, read_items(tuple, value)[1], 0)
    bases = [base for base in (OrderedDict, dict, *LISTS) if issubclass(kind, base)]
    read = partial(read_entries if issubclass(kind, dict) else read_items, *bases[:1])
    if not is_students(kind) and kind is not SimpleNamespace:
        return read_list if kind is list else read if bases else None
    members = (it for base in kind.__mro__[::-1] if is_students(base) for it in vars(base).values())
    slots = [member for member in members if type(member) is MemberDescriptorType]
    return partial(read_fields, slots, read if bases else None)
