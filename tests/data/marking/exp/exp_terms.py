def fact(k: int) -> float:
    return 1.0 if k == 0 else k * fact(k - 1)


def series(x: float, terms: int) -> float:
    return sum(x**k / fact(k) for k in range(terms))


again = "y"
while again == "y":
    terms = int(input("How many terms? "))
    x = float(input("Value of x? "))
    print(f"With {terms} terms, e to the {x} is about {series(x, terms):.6f}")
    again = input("Once more (y/n)? ").strip().lower()
