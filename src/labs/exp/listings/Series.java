// The series for e^x. Reads lines of METHOD X N, and prints each sum.

import java.util.Locale;
import java.util.Scanner;

class Series {
    static double runningTerm(double x, int n) {
        // shown: running-term
        double term = 1; // at: start
        double sum = 1; // at: start
        for (int k = 1; k <= n; k++) {
            term *= x / k; // at: term
            sum += term; // at: term
        }
        // end
        return sum;
    }

    static double multiplyFirst(double x, int n) {
        // shown: multiply-first
        double term = 1; // at: start
        double sum = 1; // at: start
        for (int k = 1; k <= n; k++) {
            term = term * x / k; // at: term
            sum += term; // at: term
        }
        // end
        return sum;
    }

    static double reciprocal(double x, int n) {
        // shown: reciprocal
        double term = 1; // at: start
        double sum = 1; // at: start
        for (int k = 1; k <= n; k++) {
            term *= Math.abs(x) / k; // at: term
            sum += term; // at: term
        }
        if (x < 0) sum = 1 / sum;
        // end
        return sum;
    }

    static double singlePrecision(double x, int n) {
        // shown: single-precision
        float term = 1; // at: start
        float sum = 1; // at: start
        for (int k = 1; k <= n; k++) {
            term *= (float) x / k; // at: term
            sum += term; // at: term
        }
        // end
        return sum;
    }

    static double intFactorial(double x, int n) {
        // shown: int-factorial
        double power = 1; // at: start
        int factorial = 1; // at: start
        double sum = 1; // at: start
        for (int k = 1; k <= n; k++) {
            power *= x; // at: term
            factorial *= k; // at: term
            sum += power / factorial; // at: term
        }
        // end
        return sum;
    }

    static double longFactorial(double x, int n) {
        // shown: long-factorial
        double power = 1; // at: start
        long factorial = 1; // at: start
        double sum = 1; // at: start
        for (int k = 1; k <= n; k++) {
            power *= x; // at: term
            factorial *= k; // at: term
            sum += power / factorial; // at: term
        }
        // end
        return sum;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in).useLocale(Locale.ROOT);
        while (input.hasNext()) {
            String name = input.next();
            double x = input.nextDouble();
            int n = input.nextInt();
            double sum = switch (name) {
                case "running-term" -> runningTerm(x, n);
                case "multiply-first" -> multiplyFirst(x, n);
                case "reciprocal" -> reciprocal(x, n);
                case "single-precision" -> singlePrecision(x, n);
                case "int-factorial" -> intFactorial(x, n);
                case "long-factorial" -> longFactorial(x, n);
                default -> throw new IllegalArgumentException(name);
            };
            System.out.println(sum);
        }
    }
}
