import java.util.Scanner;

public class PigGame {
    static Scanner in = new Scanner(System.in);

    static int rollDie() {
        return (int) (Math.random() * 6) + 1;
    }

    static int humanTurn() {
        int points = 0;
        while (true) {
            int die = rollDie();
            System.out.println("You rolled a " + die);
            if (die == 1) {
                System.out.println("You lose this turn's points.");
                return 0;
            }
            points += die;
            System.out.print("Turn total: " + points + ". Enter r to roll again or h to hold: ");
            String answer = in.next();
            while (!answer.equals("r") && !answer.equals("h")) {
                System.out.print("Please enter r or h: ");
                answer = in.next();
            }
            if (answer.equals("h")) {
                return points;
            }
        }
    }

    static int computerTurn() {
        int total = 0;
        while (total < 20) {
            int die = rollDie();
            System.out.println("The computer rolled a " + die);
            if (die == 1) {
                System.out.println("The computer loses its turn.");
                return 0;
            }
            total += die;
        }
        System.out.println("The computer holds.");
        return total;
    }

    public static void main(String[] args) {
        int human = 0;
        int computer = 0;
        while (human < 100 && computer < 100) {
            human += humanTurn();
            System.out.println("Your score: " + human);
            if (human >= 100) {
                break;
            }
            computer += computerTurn();
            System.out.println("Computer's score: " + computer);
        }
        System.out.println(human > computer ? "You win!" : "The computer wins!");
    }
}
