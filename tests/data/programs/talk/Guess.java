import java.util.*;
import java.util.concurrent.*;

public class Guess {
    public static void main(String[] args) throws Exception {
        List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8));
        Collections.shuffle(cards);
        System.out.println(cards + " " + Math.random() + " " + ThreadLocalRandom.current().nextInt());
        System.out.println(new Random(System.nanoTime()).nextInt());
        for (int turn = 0; turn < 2; turn++) {
            System.out.print("Number? ");
            int number = new Scanner(System.in).nextInt();
            Thread.sleep(60_000);
            TimeUnit.MINUTES.sleep(1);
            System.out.println(2 * number + " and " + new Random().nextInt(1000000));
        }
        System.err.println("bye");
    }
}
