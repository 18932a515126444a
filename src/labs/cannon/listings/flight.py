"""A ball's flight. Reads lines of NAME G DRAG DT X Y VX VY, and prints each last X Y VX VY."""

import sys
from math import hypot

Ball = tuple[float, float, float, float]


# A complex number serves as a vector in the plane.
def acceleration(v: complex) -> complex:
    return complex(0, -g) - v * (drag * abs(v))


def mean(a: complex, b: complex, c: complex, d: complex) -> complex:
    """The two in the middle count double."""
    return (a + (b + c) * 2 + d) / 6


def euler(x: float, y: float, vx: float, vy: float) -> Ball:
    # shown: euler
    while y >= 0 and x <= 80:  # at: test
        x += vx * dt  # at: tick
        y += vy * dt  # at: tick
        vy -= g * dt  # at: tick
    # end
    return x, y, vx, vy


def euler_drag(x: float, y: float, vx: float, vy: float) -> Ball:
    # shown: euler-drag
    while y >= 0 and x <= 80:  # at: test
        x += vx * dt  # at: tick
        y += vy * dt  # at: tick
        slow = drag * hypot(vx, vy)  # at: tick
        vx -= slow * vx * dt  # at: tick
        vy -= (g + slow * vy) * dt  # at: tick
    # end
    return x, y, vx, vy


def semi_implicit(x: float, y: float, vx: float, vy: float) -> Ball:
    # shown: semi-implicit
    while y >= 0 and x <= 80:  # at: test
        vy -= g * dt  # at: tick
        x += vx * dt  # at: tick
        y += vy * dt  # at: tick
    # end
    return x, y, vx, vy


def semi_implicit_drag(x: float, y: float, vx: float, vy: float) -> Ball:
    # shown: semi-implicit-drag
    while y >= 0 and x <= 80:  # at: test
        slow = drag * hypot(vx, vy)  # at: tick
        vx -= slow * vx * dt  # at: tick
        vy -= (g + slow * vy) * dt  # at: tick
        x += vx * dt  # at: tick
        y += vy * dt  # at: tick
    # end
    return x, y, vx, vy


def rk4(x: float, y: float, vx: float, vy: float) -> Ball:
    p = complex(x, y)
    v = complex(vx, vy)
    # shown: rk4
    while p.imag >= 0 and p.real <= 80:  # at: test
        a1 = acceleration(v)  # at: tick
        v2 = v + a1 * (dt / 2)  # at: tick
        a2 = acceleration(v2)  # at: tick
        v3 = v + a2 * (dt / 2)  # at: tick
        a3 = acceleration(v3)  # at: tick
        v4 = v + a3 * dt  # at: tick
        a4 = acceleration(v4)  # at: tick
        p += mean(v, v2, v3, v4) * dt  # at: tick
        v += mean(a1, a2, a3, a4) * dt  # at: tick
    # end
    return p.real, p.imag, v.real, v.imag


INTEGRATORS = {
    "euler": euler,
    "euler-drag": euler_drag,
    "semi-implicit": semi_implicit,
    "semi-implicit-drag": semi_implicit_drag,
    "rk4": rk4,
}

for line in sys.stdin:
    name, *numbers = line.split()
    g, drag, dt, *start = map(float, numbers)
    print(*INTEGRATORS[name](*start))
