import java.util.Random;
import java.util.Scanner;

public class DiceDuel {
    private static final int GOAL = 100;

    private final Random random = new Random();
    private final String name;
    private int playerScore;
    private int cpuScore;

    DiceDuel(String name) {
        this.name = name;
    }

    static String ask(String question) {
        System.out.println(question);
        Scanner keyboard = new Scanner(System.in);
        String line = keyboard.nextLine();
        return line.trim();
    }

    int throwDie() {
        int face = random.nextInt(6) + 1;
        System.out.println("  The die shows [" + face + "]");
        return face;
    }

    void playerTurn() {
        ask(name + ", press Enter to throw the die.");
        int pot = 0;
        do {
            int face = throwDie();
            if (face == 1) {
                System.out.println("  Oink! Nothing for you this time.");
                return;
            }
            pot += face;
        } while (ask("The pot is " + pot + ". Throw again? (y/n)").equalsIgnoreCase("y"));
        playerScore += pot;
    }

    void cpuTurn() {
        System.out.println("Now the CPU throws.");
        int pot = 0;
        int face;
        do {
            face = throwDie();
            pot = face == 1 ? 0 : pot + face;
        } while (face != 1 && pot < 20 && cpuScore + pot < GOAL);
        cpuScore += pot;
    }

    void play() {
        boolean playersTurn = true;
        while (Math.max(playerScore, cpuScore) < GOAL) {
            if (playersTurn) {
                playerTurn();
            } else {
                cpuTurn();
            }
            playersTurn = !playersTurn;
            System.out.printf("=== %s %d : %d CPU ===%n", name, playerScore, cpuScore);
        }
        System.out.println((playerScore > cpuScore ? name : "The CPU") + " takes the game.");
    }

    public static void main(String[] args) {
        String name = ask("Welcome to Pig! What is your name?");
        do {
            new DiceDuel(name).play();
        } while (ask("Play again? (y/n)").equalsIgnoreCase("y"));
        System.out.println("Goodbye!");
    }
}
