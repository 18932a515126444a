/** Euclid's algorithm. */
public class Gcd {
    /** Whatever divides a and b also divides a % b, so the smaller pair has the same answer. */
    static int gcd(int a, int b) {
        if (b == 0) {
            return a;
        }
        return gcd(b, a % b);
    }

    static long lcm(int a, int b) {
        // The cast comes before the multiplication, which could overflow an int.
        return (long) a / gcd(a, b) * b;
    }
}
