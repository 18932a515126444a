"""Compiles the student's code so that it marks each object that it may be about to change.

Only marked objects are compared after a line, so a step costs no more in a large program.
"""

from __future__ import annotations

import ast
import builtins
from collections import deque
from functools import partial
from operator import itemgetter
from types import CodeType
from typing import Any, NamedTuple

MARK = "__steplab_mark__"
MAX_MARKS = 4096
# If the student defines a function with one of these names, it marks for itself.
UNCHANGING = {"len", "print", "range", "str", "int", "float", "min", "max", "sum", "abs", "sorted"}
MAY_BE_SHARED = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.IfExp, ast.BoolOp)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
MAY_BLOCK = (ast.Call, ast.Import, ast.ImportFrom, ast.With, ast.Await, ast.Raise)

marks: deque[Any] = deque(maxlen=MAX_MARKS)


class Statement(NamedTuple):
    first_line: int
    has_several_lines: bool = False
    # From Python 3.12 each item of a comprehension is a line, and its variables are not safe to read.
    has_comprehension: bool = False
    # Whether it could print, wait or hang.
    may_block: bool = False
    # Whether it has an operator such as += that may change an item or a field in place.
    changes_part: bool = False


# By the path of a file, and a line's number.
statements: dict[str, dict[int, Statement]] = {}


def start_marking() -> None:
    # The maximum of one item is that item. Unlike a function of ours, this is never traced.
    setattr(builtins, MARK, partial(max, key=marks.append))


def stop_marking() -> None:
    setattr(builtins, MARK, itemgetter(0))
    marks.clear()


def marked(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Starred):
        node.value = marked(node.value)
    if not isinstance(node, MAY_BE_SHARED):
        return node
    name, argument = ast.Name(MARK, ast.Load()), ast.Tuple([node], ast.Load())
    call = ast.Call(name, [argument], [])
    for new in (name, argument, call):
        ast.copy_location(new, node)
    return call


def is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, (int, float))


def add_marks(node: ast.AST, reading_changes: bool) -> None:
    if isinstance(node, ast.Call):
        if isinstance(node.func, ast.Name) and node.func.id in UNCHANGING:
            return
        if isinstance(node.func, ast.Attribute):
            node.func.value = marked(node.func.value)
        else:
            node.func = marked(node.func)
        node.args = [marked(argument) for argument in node.args]
    elif isinstance(node, (ast.Attribute, ast.Subscript)):
        if not isinstance(node.ctx, ast.Load) or (reading_changes and type(node) is ast.Subscript):
            node.value = marked(node.value)
    elif isinstance(node, ast.While):
        # A loop with no code jumps to itself, which Python does not report as a line.
        name = ast.copy_location(ast.Name(MARK, ast.Load()), node.body[0])
        if isinstance(node.body[0], (ast.Pass, ast.Continue)):
            node.body.insert(0, ast.copy_location(ast.Expr(name), name))
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        if not is_number(node.value) or isinstance(node.op, ast.Mult):
            # The variable has been read by then, so reading it again cannot fail.
            target = ast.copy_location(ast.Name(node.target.id, ast.Load()), node)
            pair = ast.copy_location(ast.Tuple([marked(target), node.value], ast.Load()), node)
            second = ast.copy_location(ast.Constant(1), node)
            node.value = ast.copy_location(ast.Subscript(pair, second, ast.Load()), node)


def may_block(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return not (isinstance(node.func, ast.Name) and node.func.id in ("len", "range"))
    if isinstance(node, ast.For):
        return not isinstance(node.iter, ast.Call)
    return isinstance(node, MAY_BLOCK) or isinstance(getattr(node, "op", None), ast.Pow)


def find_statements(nodes: list[Any]) -> dict[int, Statement]:
    first_lines: dict[int, int] = {}
    for node in nodes:
        if isinstance(node, ast.stmt):
            inner = getattr(node, "body", None) or [it.pattern for it in getattr(node, "cases", [])]
            end = inner[0].lineno if inner else (node.end_lineno or 0) + 1
            for line in range(node.lineno, max(end, node.lineno + 1)):
                first_lines.setdefault(line, first_lines.get(node.lineno, node.lineno))

    def lines_with(has_it: Any) -> set[int]:
        return {first_lines.get(node.lineno, node.lineno) for node in nodes if has_it(node)}

    several = {first for line, first in first_lines.items() if line != first}
    comprehensions = lines_with(lambda node: isinstance(node, COMPREHENSIONS))
    blocking = lines_with(may_block)
    changing = lines_with(
        lambda node: isinstance(node, ast.AugAssign)
        and not isinstance(node.target, ast.Name)
        and (not is_number(node.value) or isinstance(node.op, ast.Mult))
    )
    return {
        line: Statement(it, it in several, it in comprehensions, it in blocking, it in changing)
        for line, it in first_lines.items()
    }


def compile_with_marks(source: str | bytes, path: str) -> CodeType:
    tree = ast.parse(source, path)
    nodes = list(ast.walk(tree))
    statements[path] = find_statements(nodes)
    # Merely looking a key up changes a defaultdict.
    names = (getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes)
    reading_changes = "defaultdict" in names
    for node in nodes:
        add_marks(node, reading_changes)
    try:
        return compile(tree, path, "exec", dont_inherit=True)
    except RecursionError:
        return compile(source, path, "exec", dont_inherit=True)
