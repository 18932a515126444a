// A ball's flight. Reads lines of NAME G DRAG DT STEPS X Y VX VY, and prints each last X Y VX VY.

#include <cmath>
#include <complex>
#include <iostream>
#include <map>
#include <string>

double g, drag, dt, x, y, vx, vy;

// A complex number serves as a vector in the plane.
using Vec = std::complex<double>;

Vec acceleration(Vec v) {
    return Vec(0, -g) - v * (drag * std::abs(v));
}

// The two in the middle count double.
Vec mean(Vec a, Vec b, Vec c, Vec d) {
    return (a + (b + c) * 2.0 + d) / 6.0;
}

void euler() {
    // shown: euler
    x += vx * dt;
    y += vy * dt;
    vy -= g * dt;
    // end
}

void euler_drag() {
    // shown: euler-drag
    x += vx * dt;
    y += vy * dt;
    double slow = drag * std::hypot(vx, vy);
    vx -= slow * vx * dt;
    vy -= (g + slow * vy) * dt;
    // end
}

void semi_implicit() {
    // shown: semi-implicit
    vy -= g * dt;
    x += vx * dt;
    y += vy * dt;
    // end
}

void semi_implicit_drag() {
    // shown: semi-implicit-drag
    double slow = drag * std::hypot(vx, vy);
    vx -= slow * vx * dt;
    vy -= (g + slow * vy) * dt;
    x += vx * dt;
    y += vy * dt;
    // end
}

void rk4() {
    Vec p(x, y);
    Vec v(vx, vy);
    // shown: rk4
    Vec a1 = acceleration(v);
    Vec v2 = v + a1 * (dt / 2);
    Vec a2 = acceleration(v2);
    Vec v3 = v + a2 * (dt / 2);
    Vec a3 = acceleration(v3);
    Vec v4 = v + a3 * dt;
    Vec a4 = acceleration(v4);
    p += mean(v, v2, v3, v4) * dt;
    v += mean(a1, a2, a3, a4) * dt;
    // end
    x = p.real();
    y = p.imag();
    vx = v.real();
    vy = v.imag();
}

int main() {
    const std::map<std::string, void (*)()> integrators = {
        {"euler", euler},
        {"euler-drag", euler_drag},
        {"semi-implicit", semi_implicit},
        {"semi-implicit-drag", semi_implicit_drag},
        {"rk4", rk4},
    };
    std::cout.precision(17);
    std::string name;
    int steps = 0;
    while (std::cin >> name >> g >> drag >> dt >> steps >> x >> y >> vx >> vy) {
        for (int count = 0; count < steps; count++) {
            integrators.at(name)();
        }
        std::cout << x << ' ' << y << ' ' << vx << ' ' << vy << '\n';
    }
}
