// A ball's flight. Reads lines of NAME G DRAG DT X Y VX VY, and prints each last X Y VX VY.

import java.util.Locale;
import java.util.Scanner;

class Flight {
    static double g, drag, dt, x, y, vx, vy;

    record Vec(double x, double y) {
        /** This, after changing at a rate for a time. */
        Vec plus(Vec rate, double time) {
            return new Vec(x + rate.x * time, y + rate.y * time);
        }
    }

    static Vec acceleration(Vec v) {
        return new Vec(0, -g).plus(v, -drag * Math.hypot(v.x, v.y));
    }

    /** The two in the middle count double. */
    static Vec mean(Vec a, Vec b, Vec c, Vec d) {
        return new Vec((a.x + 2 * (b.x + c.x) + d.x) / 6, (a.y + 2 * (b.y + c.y) + d.y) / 6);
    }

    static void euler() {
        // shown: euler
        while (y >= 0 && x <= 80) { // at: test
            x += vx * dt; // at: tick
            y += vy * dt; // at: tick
            vy -= g * dt; // at: tick
        }
        // end
    }

    static void eulerDrag() {
        // shown: euler-drag
        while (y >= 0 && x <= 80) { // at: test
            x += vx * dt; // at: tick
            y += vy * dt; // at: tick
            double slow = drag * Math.hypot(vx, vy); // at: tick
            vx -= slow * vx * dt; // at: tick
            vy -= (g + slow * vy) * dt; // at: tick
        }
        // end
    }

    static void semiImplicit() {
        // shown: semi-implicit
        while (y >= 0 && x <= 80) { // at: test
            vy -= g * dt; // at: tick
            x += vx * dt; // at: tick
            y += vy * dt; // at: tick
        }
        // end
    }

    static void semiImplicitDrag() {
        // shown: semi-implicit-drag
        while (y >= 0 && x <= 80) { // at: test
            double slow = drag * Math.hypot(vx, vy); // at: tick
            vx -= slow * vx * dt; // at: tick
            vy -= (g + slow * vy) * dt; // at: tick
            x += vx * dt; // at: tick
            y += vy * dt; // at: tick
        }
        // end
    }

    static void rk4() {
        Vec p = new Vec(x, y);
        Vec v = new Vec(vx, vy);
        // shown: rk4
        while (p.y >= 0 && p.x <= 80) { // at: test
            Vec a1 = acceleration(v); // at: tick
            Vec v2 = v.plus(a1, dt / 2); // at: tick
            Vec a2 = acceleration(v2); // at: tick
            Vec v3 = v.plus(a2, dt / 2); // at: tick
            Vec a3 = acceleration(v3); // at: tick
            Vec v4 = v.plus(a3, dt); // at: tick
            Vec a4 = acceleration(v4); // at: tick
            p = p.plus(mean(v, v2, v3, v4), dt); // at: tick
            v = v.plus(mean(a1, a2, a3, a4), dt); // at: tick
        }
        // end
        x = p.x;
        y = p.y;
        vx = v.x;
        vy = v.y;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in).useLocale(Locale.ROOT);
        while (input.hasNext()) {
            String name = input.next();
            Runnable fly = switch (name) {
                case "euler" -> Flight::euler;
                case "euler-drag" -> Flight::eulerDrag;
                case "semi-implicit" -> Flight::semiImplicit;
                case "semi-implicit-drag" -> Flight::semiImplicitDrag;
                case "rk4" -> Flight::rk4;
                default -> throw new IllegalArgumentException(name);
            };
            g = input.nextDouble();
            drag = input.nextDouble();
            dt = input.nextDouble();
            x = input.nextDouble();
            y = input.nextDouble();
            vx = input.nextDouble();
            vy = input.nextDouble();
            fly.run();
            System.out.println(x + " " + y + " " + vx + " " + vy);
        }
    }
}
