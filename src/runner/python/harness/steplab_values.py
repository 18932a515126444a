"""Describes Python's values for a recording, without running any of the student's code."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

MAX_VALUES = 1000
MAX_CHARS = 1000
MAX_DEPTH = 24
MAX_INTEGER = 2**63 - 1
# Python refuses to convert an integer that is much larger than this to a string.
MAX_BITS = 10_000

IMMUTABLE = (bool, int, float, str, type(None))
DEFINITIONS = (ModuleType, FunctionType, BuiltinFunctionType, type)
LISTS = (list, tuple, deque, set, frozenset)


def variables_in(names: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [
        (name, value)
        for name, value in names.items()
        if not name.startswith(("__", "."))
        and not isinstance(value, DEFINITIONS)
        and type(value).__module__ not in ("typing", "__future__")
    ]


def describe(value: Any) -> Any:
    return Description().of(value)


def word(text: str) -> dict[str, str]:
    return {"word": text[:MAX_CHARS]}


class Description:
    """Describes one variable's value, truncated if it is too large or contains a cycle."""

    def __init__(self) -> None:
        self.budget = MAX_VALUES
        self.ancestors: list[int] = []

    def of(self, value: Any) -> Any:
        kind = type(value)
        if kind is int:
            if abs(value) <= MAX_INTEGER:
                return value
            bits = value.bit_length()
            return word(str(value) if bits < MAX_BITS else f"a number of {bits} bits")
        if isinstance(value, float):
            return float(value) if math.isfinite(value) else word(str(float(value)))
        if kind is bool or value is None:
            return value
        if kind is str:
            return value[:MAX_CHARS].encode(errors="replace").decode()
        if kind in (Decimal, Fraction, complex, range):
            return word(str(value))
        if isinstance(value, Enum):
            return word(value.name)
        if id(value) in self.ancestors:
            return word(f"(that {kind.__name__} again)")
        if len(self.ancestors) == MAX_DEPTH or isinstance(value, DEFINITIONS):
            return word(kind.__name__)
        self.ancestors.append(id(value))
        described = self.of_container(value)
        self.ancestors.pop()
        return described

    def of_container(self, value: Any) -> Any:
        kind: Any = type(value)
        if isinstance(value, dict):
            return self.of_fields(kind.__name__, dict.items(value))
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return self.of_fields(kind.__name__, zip(kind._fields, value))
        for base in LISTS:
            if isinstance(value, base):
                return self.of_items(base.__iter__(value), base.__len__(value))  # type: ignore[arg-type]
        if is_students(kind):
            return self.of_fields(kind.__name__, fields_of(value))
        return word(kind.__name__)

    def of_items(self, items: Iterable[Any], count: int) -> list[Any]:
        shown = list(islice(items, self.budget))
        self.budget -= len(shown)
        described = [self.of(item) for item in shown]
        if count > len(shown):
            described.append(word(f"… {count - len(shown)} more"))
        return described

    def of_fields(self, kind: str, fields: Iterable[tuple[Any, Any]]) -> Any:
        shown = list(islice(fields, self.budget))
        self.budget -= len(shown)
        described = [[self.name_of(key), self.of(value)] for key, value in shown]
        return {"kind": kind, "fields": described}

    def name_of(self, key: Any) -> str:
        described = self.of(key)
        return str(described.get("word", key.__class__.__name__) if type(described) is dict else described)


students_modules = {"__main__"}


def is_students(kind: type) -> bool:
    return kind.__module__ in students_modules


def fields_of(value: Any) -> list[tuple[str, Any]]:
    if hasattr(type(value), "__slots__"):
        return [(name, getattr(value, name, None)) for name in type(value).__slots__]
    return list(vars(value).items())
