// A ball's flight. Reads lines of NAME G DRAG DT X Y VX VY, and prints each last X Y VX VY.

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
    while (y >= 0 && x <= 80) { // at: test
        x += vx * dt; // at: tick
        y += vy * dt; // at: tick
        vy -= g * dt; // at: tick
    }
    // end
}

void euler_drag() {
    // shown: euler-drag
    while (y >= 0 && x <= 80) { // at: test
        x += vx * dt; // at: tick
        y += vy * dt; // at: tick
        double slow = drag * std::hypot(vx, vy); // at: tick
        vx -= slow * vx * dt; // at: tick
        vy -= (g + slow * vy) * dt; // at: tick
    }
    // end
}

void semi_implicit() {
    // shown: semi-implicit
    while (y >= 0 && x <= 80) { // at: test
        vy -= g * dt; // at: tick
        x += vx * dt; // at: tick
        y += vy * dt; // at: tick
    }
    // end
}

void semi_implicit_drag() {
    // shown: semi-implicit-drag
    while (y >= 0 && x <= 80) { // at: test
        double slow = drag * std::hypot(vx, vy); // at: tick
        vx -= slow * vx * dt; // at: tick
        vy -= (g + slow * vy) * dt; // at: tick
        x += vx * dt; // at: tick
        y += vy * dt; // at: tick
    }
    // end
}

void rk4() {
    Vec p(x, y);
    Vec v(vx, vy);
    // shown: rk4
    while (p.imag() >= 0 && p.real() <= 80) { // at: test
        Vec a1 = acceleration(v); // at: tick
        Vec v2 = v + a1 * (dt / 2); // at: tick
        Vec a2 = acceleration(v2); // at: tick
        Vec v3 = v + a2 * (dt / 2); // at: tick
        Vec a3 = acceleration(v3); // at: tick
        Vec v4 = v + a3 * dt; // at: tick
        Vec a4 = acceleration(v4); // at: tick
        p += mean(v, v2, v3, v4) * dt; // at: tick
        v += mean(a1, a2, a3, a4) * dt; // at: tick
    }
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
    while (std::cin >> name >> g >> drag >> dt >> x >> y >> vx >> vy) {
        integrators.at(name)();
        std::cout << x << ' ' << y << ' ' << vx << ' ' << vy << '\n';
    }
}
