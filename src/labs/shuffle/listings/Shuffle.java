// Four shuffles. Reads lines of ALGORITHM N, then 2N fractions to draw from, and prints each order.

import java.util.ArrayDeque;
import java.util.Locale;
import java.util.Queue;
import java.util.Scanner;
import java.util.stream.IntStream;

class Shuffle {
    static final Queue<Double> fractions = new ArrayDeque<>();

    static int random(int from, int below) {
        return from + (int) (fractions.remove() * (below - from));
    }

    static void swap(int[] items, int i, int j) {
        int kept = items[i];
        items[i] = items[j];
        items[j] = kept;
    }

    static void fisherYates(int[] items, int n) {
        // shown: fisher-yates
        for (int i = 0; i < n; i++) {
            int j = random(i, n);
            swap(items, i, j);
        }
        // end
    }

    static void naive(int[] items, int n) {
        // shown: naive
        for (int i = 0; i < n; i++) {
            int j = random(0, n);
            swap(items, i, j);
        }
        // end
    }

    static void sattolo(int[] items, int n) {
        // shown: sattolo
        for (int i = 0; i < n - 1; i++) {
            int j = random(i + 1, n);
            swap(items, i, j);
        }
        // end
    }

    static void randomSwaps(int[] items, int n) {
        // shown: random-swaps
        for (int round = 0; round < n; round++) {
            int i = random(0, n);
            int j = random(0, n);
            swap(items, i, j);
        }
        // end
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in).useLocale(Locale.ROOT);
        while (input.hasNext()) {
            String name = input.next();
            int n = input.nextInt();
            fractions.clear();
            for (int count = 0; count < 2 * n; count++) {
                fractions.add(input.nextDouble());
            }
            int[] items = IntStream.rangeClosed(1, n).toArray();
            switch (name) {
                case "fisher-yates" -> fisherYates(items, n);
                case "naive" -> naive(items, n);
                case "sattolo" -> sattolo(items, n);
                case "random-swaps" -> randomSwaps(items, n);
                default -> throw new IllegalArgumentException(name);
            }
            for (int item : items) {
                System.out.print(item + " ");
            }
            System.out.println();
        }
    }
}
