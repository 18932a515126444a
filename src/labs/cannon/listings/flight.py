"""A ball's flight. Reads lines of NAME G DRAG DT STEPS X Y VX VY, and prints each last X Y VX VY."""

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
    x += vx * dt
    y += vy * dt
    vy -= g * dt
    # end
    return x, y, vx, vy


def euler_drag(x: float, y: float, vx: float, vy: float) -> Ball:
    # shown: euler-drag
    x += vx * dt
    y += vy * dt
    slow = drag * hypot(vx, vy)
    vx -= slow * vx * dt
    vy -= (g + slow * vy) * dt
    # end
    return x, y, vx, vy


def semi_implicit(x: float, y: float, vx: float, vy: float) -> Ball:
    # shown: semi-implicit
    vy -= g * dt
    x += vx * dt
    y += vy * dt
    # end
    return x, y, vx, vy


def semi_implicit_drag(x: float, y: float, vx: float, vy: float) -> Ball:
    # shown: semi-implicit-drag
    slow = drag * hypot(vx, vy)
    vx -= slow * vx * dt
    vy -= (g + slow * vy) * dt
    x += vx * dt
    y += vy * dt
    # end
    return x, y, vx, vy


def rk4(x: float, y: float, vx: float, vy: float) -> Ball:
    p = complex(x, y)
    v = complex(vx, vy)
    # shown: rk4
    a1 = acceleration(v)
    v2 = v + a1 * (dt / 2)
    a2 = acceleration(v2)
    v3 = v + a2 * (dt / 2)
    a3 = acceleration(v3)
    v4 = v + a3 * dt
    a4 = acceleration(v4)
    p += mean(v, v2, v3, v4) * dt
    v += mean(a1, a2, a3, a4) * dt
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
    g, drag, dt, steps, *start = map(float, numbers)
    ball = tuple(start)
    for _ in range(int(steps)):
        ball = INTEGRATORS[name](*ball)
    print(*ball)
