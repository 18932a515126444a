import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

public class Concentration {
    static class Card {
        final char letter;
        boolean showing;
        boolean matched;

        Card(char letter) {
            this.letter = letter;
        }

        @Override
        public String toString() {
            return showing ? "[" + letter + "]" : "[*]";
        }
    }

    private final List<Card> deck = new ArrayList<>();

    Concentration() {
        for (char letter : "ABCDEFGH".toCharArray()) {
            deck.add(new Card(letter));
            deck.add(new Card(letter));
        }
        Collections.shuffle(deck);
    }

    static int readNumber(String label) {
        while (true) {
            System.out.print(label + " (1-4): ");
            Scanner scanner = new Scanner(System.in);
            String text = scanner.nextLine().trim();
            if (text.matches("[1-4]")) {
                return Integer.parseInt(text);
            }
            System.out.println("Invalid input, try again.");
        }
    }

    void draw() {
        System.out.println();
        for (int i = 0; i < deck.size(); i++) {
            System.out.print(deck.get(i) + (i % 4 == 3 ? "\n" : " "));
        }
    }

    Card turnUp(Card other) {
        while (true) {
            int row = readNumber("Row");
            int column = readNumber("Column");
            Card card = deck.get((row - 1) * 4 + column - 1);
            if (card.matched) {
                System.out.println("You have found that one before.");
            } else if (card == other) {
                System.out.println("You have just picked that one.");
            } else {
                card.showing = true;
                draw();
                return card;
            }
        }
    }

    static void pause() {
        long end = System.currentTimeMillis() + 2000;
        while (System.currentTimeMillis() < end) {
            // wait
        }
    }

    void play() {
        int turns = 0;
        while (!deck.stream().allMatch(card -> card.matched)) {
            draw();
            Card first = turnUp(null);
            Card second = turnUp(first);
            turns++;
            if (first.letter == second.letter) {
                first.matched = second.matched = true;
            } else {
                pause();
                first.showing = second.showing = false;
            }
        }
        System.out.println("Well done! That took " + turns + " turns.");
    }

    public static void main(String[] args) {
        System.out.println("CONCENTRATION. Press Enter to start.");
        new Scanner(System.in).nextLine();
        new Concentration().play();
    }
}
