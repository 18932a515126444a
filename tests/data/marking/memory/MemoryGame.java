import java.util.Random;
import java.util.Scanner;

public class MemoryGame {
    static int[][] cards = new int[4][4];
    static boolean[][] faceUp = new boolean[4][4];
    static Scanner input = new Scanner(System.in);

    static void deal() {
        Random random = new Random();
        for (int i = 0; i < 16; i++) {
            cards[i / 4][i % 4] = i / 2 + 1;
        }
        for (int i = 15; i > 0; i--) {
            int j = random.nextInt(i + 1);
            int kept = cards[i / 4][i % 4];
            cards[i / 4][i % 4] = cards[j / 4][j % 4];
            cards[j / 4][j % 4] = kept;
        }
    }

    static void printBoard() {
        System.out.println("    1 2 3 4");
        System.out.println("  ---------");
        for (int r = 0; r < 4; r++) {
            System.out.print((r + 1) + " |");
            for (int c = 0; c < 4; c++) {
                System.out.print(faceUp[r][c] ? " " + cards[r][c] : " ?");
            }
            System.out.println();
        }
    }

    static boolean outside(int r, int c) {
        return r < 0 || r > 3 || c < 0 || c > 3;
    }

    public static void main(String[] args) throws InterruptedException {
        deal();
        int pairs = 0;
        while (pairs < 8) {
            printBoard();
            System.out.print("Enter the row and column of the first card (e.g. 1 3): ");
            int r1 = input.nextInt() - 1;
            int c1 = input.nextInt() - 1;
            System.out.print("Enter the row and column of the second card: ");
            int r2 = input.nextInt() - 1;
            int c2 = input.nextInt() - 1;

            if (outside(r1, c1) || outside(r2, c2)) {
                System.out.println("Rows and columns go from 1 to 4.");
            } else if (r1 == r2 && c1 == c2) {
                System.out.println("Pick two different cards.");
            } else if (faceUp[r1][c1] || faceUp[r2][c2]) {
                System.out.println("That card is already face up.");
            } else {
                faceUp[r1][c1] = true;
                faceUp[r2][c2] = true;
                if (cards[r1][c1] == cards[r2][c2]) {
                    System.out.println("It's a match!");
                    pairs++;
                } else {
                    printBoard();
                    System.out.println("No match.");
                    Thread.sleep(2000);
                    faceUp[r1][c1] = false;
                    faceUp[r2][c2] = false;
                }
            }
        }
        printBoard();
        System.out.println("You found all the pairs!");
    }
}
