import java.util.Locale;
import java.util.Scanner;

/** Prints the lowest, the highest and the mean of some temperatures. */
public class Temperatures {
    public static void main(String[] args) {
        // With this locale, a decimal has a point in every country.
        Scanner in = new Scanner(System.in).useLocale(Locale.ROOT);
        int days = in.nextInt();

        // Start from the first day. Starting from 0 would be wrong in a week of frost.
        double first = in.nextDouble();
        double lowest = first;
        double highest = first;
        double sum = first;
        for (int day = 1; day < days; day++) {
            double temperature = in.nextDouble();
            lowest = Math.min(lowest, temperature);
            highest = Math.max(highest, temperature);
            sum += temperature;
        }

        System.out.println("Lowest: " + lowest);
        System.out.println("Highest: " + highest);
        System.out.printf(Locale.ROOT, "Mean: %.3f%n", sum / days);
    }
}
