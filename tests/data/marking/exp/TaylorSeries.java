import java.util.Scanner;

public class TaylorSeries {
    static double power(double base, int exponent) {
        double result = 1;
        for (int i = 0; i < exponent; i++) {
            result *= base;
        }
        return result;
    }

    static double factorial(int k) {
        double product = 1;
        for (int i = 2; i <= k; i++) {
            product *= i;
        }
        return product;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter x: ");
        double x = in.nextDouble();
        System.out.print("Enter n: ");
        int n = in.nextInt();

        double sum = 1;
        for (int k = 1; k <= n; k++) {
            sum += power(x, k) / factorial(k);
        }
        System.out.println("The series gives " + sum);
        System.out.println("Math.exp gives   " + Math.exp(x));
    }
}
