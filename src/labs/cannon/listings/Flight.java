// A ball's flight. Reads lines of NAME G DRAG DT STEPS X Y VX VY, and prints each last X Y VX VY.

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
        x += vx * dt;
        y += vy * dt;
        vy -= g * dt;
        // end
    }

    static void eulerDrag() {
        // shown: euler-drag
        x += vx * dt;
        y += vy * dt;
        double slow = drag * Math.hypot(vx, vy);
        vx -= slow * vx * dt;
        vy -= (g + slow * vy) * dt;
        // end
    }

    static void semiImplicit() {
        // shown: semi-implicit
        vy -= g * dt;
        x += vx * dt;
        y += vy * dt;
        // end
    }

    static void semiImplicitDrag() {
        // shown: semi-implicit-drag
        double slow = drag * Math.hypot(vx, vy);
        vx -= slow * vx * dt;
        vy -= (g + slow * vy) * dt;
        x += vx * dt;
        y += vy * dt;
        // end
    }

    static void rk4() {
        Vec p = new Vec(x, y);
        Vec v = new Vec(vx, vy);
        // shown: rk4
        Vec a1 = acceleration(v);
        Vec v2 = v.plus(a1, dt / 2);
        Vec a2 = acceleration(v2);
        Vec v3 = v.plus(a2, dt / 2);
        Vec a3 = acceleration(v3);
        Vec v4 = v.plus(a3, dt);
        Vec a4 = acceleration(v4);
        p = p.plus(mean(v, v2, v3, v4), dt);
        v = v.plus(mean(a1, a2, a3, a4), dt);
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
            Runnable step = switch (name) {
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
            int steps = input.nextInt();
            x = input.nextDouble();
            y = input.nextDouble();
            vx = input.nextDouble();
            vy = input.nextDouble();
            for (int count = 0; count < steps; count++) {
                step.run();
            }
            System.out.println(x + " " + y + " " + vx + " " + vy);
        }
    }
}
