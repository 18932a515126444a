// Pig. Reads lines of game, each player's total to hold at and 400 rolls, and prints the scores.

import java.util.Scanner;

class Pig {
    static Scanner line;
    static int[] score, holdsAt;
    static int player;

    static int roll() {
        return line.nextInt();
    }

    static boolean hasWinner() {
        return score[0] >= 100 || score[1] >= 100;
    }

    static boolean wantsToRoll(int total) {
        return total < holdsAt[player] && score[player] + total < 100;
    }

    static void announceWinner() {
        System.out.println(score[0] + " " + score[1]);
    }

    static void play() {
        // shown: game
        while (!hasWinner()) { // at: start
            int total = 0; // at: start
            while (wantsToRoll(total)) { // at: hold
                int die = roll(); // at: roll one
                if (die == 1) { // at: one
                    total = 0; // at: one
                    break; // at: one
                }
                total += die; // at: roll
            }
            score[player] += total; // at: hold
            player = 1 - player; // at: hold one
        }
        announceWinner(); // at: win
        // end
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            line = new Scanner(input.nextLine());
            line.next();
            holdsAt = new int[] {line.nextInt(), line.nextInt()};
            score = new int[2];
            player = 0;
            play();
        }
    }
}
