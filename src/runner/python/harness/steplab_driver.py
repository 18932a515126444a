"""steplab added this file, to call your function."""

import os


def show(value: object) -> str:
    """Like repr, but a set and a dictionary are sorted, because their order does not count."""
    if isinstance(value, dict):
        return "{" + ", ".join(sorted(f"{key!r}: {show(it)}" for key, it in value.items())) + "}"
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return repr(value)


def main() -> None:
    call = input()
    path = os.path.join(os.path.dirname(__file__), "PROGRAM")
    names = {"__name__": "program"}
    with open(path, encoding="utf-8") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    try:
        exec(code, names)  # noqa: S102 (running it is the purpose)
    except (EOFError, SystemExit):
        pass  # The file goes on to ask for input, or exits. Its functions are defined by now.
    print("\nIt returns", show(eval(call, names)))


main()
