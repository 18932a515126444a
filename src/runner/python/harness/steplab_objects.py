"""Gives each object an id, and reports its changes."""

from __future__ import annotations

import sys
from collections import deque
from itertools import compress, count, islice
from json.encoder import encode_basestring_ascii as quoted
from operator import is_not
from typing import Any

from steplab_reports import send
from steplab_values import MAX_INTEGER, Contents, Reader, plain, reader_for, word

MAX_ITEMS_SET = 8
# Comparing an object takes as long as comparing this many of its items.
OBJECT_COST = 50


class Tracked:
    __slots__ = ("contents", "id", "read", "value")

    def __init__(self, value: Any, number: int, read: Reader) -> None:
        self.value = value
        self.id = number
        self.read = read
        self.contents: Contents = (None, [], 0)


def count_references(tracked: Tracked) -> int:
    return sys.getrefcount(tracked.value)


ONLY_OURS = count_references(Tracked([], 0, lambda _: (None, [], 0)))


class Heap:
    def __init__(self) -> None:
        # The updates that have not been sent yet.
        self.updates: list[str] = []
        self.chars_sent = 0
        self.table: dict[int, Tracked] = {}
        self.readers: dict[type, Reader | None] = {}
        self.new: deque[Tracked] = deque()
        self.ids = count()
        # The addresses of values that have lost a reference, and may now have none.
        self.dropped: list[int] = []

    def send(self) -> None:
        if self.updates:
            text = ",".join(self.updates)
            self.updates.clear()
            self.chars_sent += len(text)
            send(f'{{"steps":[{text}]}}')

    def add_large(self, update: str) -> None:
        self.updates.append(update)
        if len(update) > 1000 or len(self.updates) > 1000:
            self.send()

    def encode(self, value: Any) -> str:
        kind = type(value)
        if kind is int and -MAX_INTEGER <= value <= MAX_INTEGER:
            return str(value)
        tracked = self.table.get(id(value))
        if tracked is None:
            if kind not in self.readers:
                self.readers[kind] = reader_for(kind)
            read = self.readers[kind]
            if read is None:
                return plain(value)
            tracked = self.table[id(value)] = Tracked(value, next(self.ids), read)
            self.new.append(tracked)
        return f'{{"ref":{tracked.id}}}'

    def encode_from(self, tracked: Tracked, start: int) -> str:
        keys, items, more = tracked.contents
        parts = list(map(self.encode, items[start:]))
        if keys is None:
            parts += [word(f"… {more} more")] if more else []
            return f"[{','.join(parts)}]"
        parts = [f"[{self.encode(key)},{item}]" for key, item in zip(keys[start:], parts)]
        parts += [f"[{word('…')},{word(f'{more} more')}]"] if more else []
        return f'{{"kind":{quoted(type(tracked.value).__name__)},"fields":[{",".join(parts)}]}}'

    def add_new_objects(self) -> None:
        while self.new:
            tracked = self.new.popleft()
            tracked.contents = tracked.read(tracked.value)
            kind = quoted(type(tracked.value).__name__)
            self.add_large(f'{{"object":[{tracked.id},{kind},{self.encode_from(tracked, 0)}]}}')

    def compare(self, tracked: Tracked) -> None:
        """Compares by identity, because == could run the student's code, and takes 1 for True."""
        old_keys, old_items, old_more = tracked.contents
        keys, items, more = tracked.contents = tracked.read(tracked.value)
        kept = min(len(items), len(old_items))
        has_new_shape = (keys is None) != (old_keys is None)
        if keys and old_keys:
            kept = next(compress(count(), map(is_not, keys, old_keys)), kept)
        elif has_new_shape:
            kept = 0
        differing = compress(range(kept), map(is_not, items, old_items))
        changed = list(islice(differing, MAX_ITEMS_SET + 1))
        if len(changed) > MAX_ITEMS_SET:
            kept, changed = changed[0], []
        for index in changed:
            self.updates.append(f'{{"item":[{tracked.id},{index},{self.encode(items[index])}]}}')
            self.dropped.append(id(old_items[index]))
        if kept < len(items) or kept < len(old_items) or more != old_more or has_new_shape:
            self.add_large(f'{{"tail":[{tracked.id},{kept},{self.encode_from(tracked, kept)}]}}')
            self.dropped += map(id, old_items[kept:])

    def compare_all(self) -> int:
        """Returns what that cost."""
        self.dropped += self.table
        self.release()
        everything = list(self.table.values())
        for tracked in everything:
            self.compare(tracked)
        return sum(OBJECT_COST + len(tracked.contents[1]) for tracked in everything)

    def release(self) -> None:
        """Lets go of what the program no longer has, so that it is destroyed when it should be."""
        while self.dropped:
            address = self.dropped.pop()
            if address in self.table and count_references(self.table[address]) <= ONLY_OURS:
                self.dropped += map(id, self.table.pop(address).contents[1])
