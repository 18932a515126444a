// Memory. Reads lines of game, PAIRS, the cards and the places to turn up.
// Prints the moves, the seconds of waiting and the cards that are up.

import java.util.HashSet;
import java.util.Scanner;
import java.util.Set;

class Memory {
    static final Scanner input = new Scanner(System.in);
    static final Set<Integer> faceUp = new HashSet<>();
    static int waited;

    static int turnUp() {
        int place = input.nextInt();
        faceUp.add(place);
        return place;
    }

    static void turnBack(int a, int b) {
        faceUp.remove(a);
        faceUp.remove(b);
    }

    static void pauseSeconds(int seconds) {
        waited += seconds;
    }

    static void announceWin(int moves) {
        System.out.println(moves + " " + waited + " " + faceUp.size());
    }

    static void play(int[] card, int pairs) {
        int found = 0;
        int moves = 0;
        // shown: game
        while (found < pairs) { // at: start
            int a = turnUp(); // at: first
            int b = turnUp(); // at: match mismatch
            moves++; // at: match mismatch
            if (card[a] == card[b]) {
                found++; // at: match
            } else {
                pauseSeconds(2); // at: mismatch
                turnBack(a, b); // at: back
            }
        }
        announceWin(moves); // at: win
        // end
    }

    public static void main(String[] args) {
        while (input.hasNext()) {
            input.next();
            int[] card = new int[2 * input.nextInt()];
            for (int place = 0; place < card.length; place++) {
                card[place] = input.nextInt();
            }
            faceUp.clear();
            waited = 0;
            play(card, card.length / 2);
        }
    }
}
