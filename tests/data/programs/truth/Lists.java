import java.util.*;

public class Lists {
    static List<String> log = new ArrayList<>();

    static String json(Object shown) {
        if (shown instanceof Map) {
            StringJoiner text = new StringJoiner(",", "{", "}");
            ((Map<?, ?>) shown).forEach((key, item) -> text.add("\"" + key + "\":" + json(item)));
            return text.toString();
        }
        if (shown instanceof Collection) {
            StringJoiner text = new StringJoiner(",", "[", "]");
            for (Object item : (Collection<?>) shown) text.add(json(item));
            return text.toString();
        }
        return shown instanceof CharSequence ? "\"" + shown + "\"" : String.valueOf(shown);
    }

    public static void main(String[] args) {
        List<Integer> numbers = new ArrayList<>(List.of(5, 3, 8, 4));
        numbers.add(1, 9);
        System.out.println("numbers = " + json(numbers));
        for (Iterator<Integer> each = numbers.iterator(); each.hasNext(); ) {
            if (each.next() % 2 == 0) each.remove();
            System.out.println("numbers = " + numbers);
        }
        numbers.sort((a, b) -> b - a);
        System.out.println("numbers = " + numbers);
        Collections.shuffle(numbers, new Random(2));
        System.out.println("numbers = " + numbers);
        List<Integer> front = numbers.subList(0, 2);
        Collections.swap(numbers, 0, 2);
        System.out.println("front = " + front);
        Map<String, List<Integer>> places = new TreeMap<>();
        Scanner in = new Scanner(System.in);
        for (int at = 0; in.hasNext(); at++) places.computeIfAbsent(in.next(), key -> new ArrayList<>()).add(at);
        System.out.println("places = " + json(places));
        Map<String, Integer> counts = new LinkedHashMap<>();
        counts.put("b", 1);
        counts.merge("b", 2, Integer::sum);
        counts.put("a", 1);
        for (Map.Entry<String, Integer> entry : counts.entrySet()) entry.setValue(entry.getValue() * 10);
        System.out.println("counts = " + json(counts));
        counts.keySet().remove("b");
        System.out.println("counts = " + json(counts));
        Deque<Double> queue = new ArrayDeque<>();
        for (int n = 0; n < 20; n++) queue.add(n + 0.5);
        queue.poll();
        System.out.println("queue = " + queue);
        StringBuilder text = new StringBuilder("ab");
        text.append(3).reverse();
        System.out.println("text = " + json(text));
        log.add("done");
        System.out.println("log = " + json(log));
        long[][] grid = new long[2][2];
        grid[1][0] += 5_000_000_000L;
        Arrays.fill(grid[0], 7);
        System.out.println("grid = " + Arrays.deepToString(grid));
        int[] row = {3, 1, 2}, copy = new int[3];
        Arrays.sort(row);
        System.arraycopy(row, 1, copy, 0, 2);
        System.out.println("copy = " + Arrays.toString(copy));
        char[] letters = "hi".toCharArray();
        "yo".getChars(0, 1, letters, 0);
        System.out.println("letters = [\"" + letters[0] + "\",\"i\"]");
    }
}
