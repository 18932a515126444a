import java.util.*;
import java.util.function.*;

/** Uses what a compiler has unusual code for. */
public class Tour {
    enum Suit { CLUBS, HEARTS }

    record Card(Suit suit, int rank) {}

    interface Named {
        default String name() { return "named"; }
    }

    static class Node {
        int value;
        Node next;

        Node(int value) { this.value = value; }
    }

    static class Odd extends Node implements Named, Comparable<Odd> {
        Odd(boolean isBig) {
            super(new Node(isBig ? 99 : 1).value);
        }

        public int compareTo(Odd other) { return value - other.value; }
    }

    static final long[] SQUARES = new long[3];

    static {
        for (int i = 0; i < 3; i++) SQUARES[i] = i * i;
    }

    static int least(int[] items) {
        while (items[0] > 9) items[0]--;
        return Arrays.stream(items).map(item -> item).min().getAsInt();
    }

    static void fall(int depth) {
        try {
            if (depth == 0) throw new IllegalStateException("bottom");
            fall(depth - 1);
        } finally {
            System.out.print(depth);
        }
    }

    public static void main(String[] args) {
        int[][] grid = new int[2][3];
        for (int r = 0; r < 2; r++) for (int c = 0; c < 3; c++) grid[r][c] = 10 * r + c;
        Map<String, Integer> ages = new TreeMap<>(Map.of("Ann", 30, "Bo", 4));
        char letter = 'x';
        float tenth = 0.1f;
        String word = "\u00e9\"";
        try {
            fall(2);
        } catch (IllegalStateException error) {
            System.out.println(error.getMessage());
        }
        for (Suit suit : Suit.values()) {
            switch (suit) {
                case CLUBS: System.out.println(new Card(suit, letter > 'a' ? 1 : 2)); break;
                default: System.out.println(switch (word) { case "a", "zz" -> 1; default -> 2; });
            }
        }
        List<Odd> odds = new ArrayList<>(List.of(new Odd(true), new Odd(false)));
        Collections.sort(odds);
        LongSupplier last = () -> SQUARES[2];
        synchronized (odds) {
            System.out.println(odds.get(0).name() + last.getAsLong() + new Random(42).nextInt(100));
        }
        System.out.println(least(new int[] {3, 1, 2}));
        Node ring = new Node(1);
        ring.next = new Node(2);
        ring.next.next = ring;
    }
}
