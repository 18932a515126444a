package school.lab;

import java.util.*;

public class Main {
    static int calls;

    static int factorial(int n) {
        calls++;
        if (n <= 1) {
            return 1;
        }
        return n * factorial(n - 1);
    }

    public static void main(String[] args) {
        int result = factorial(3);
        Player ann = new Player("Ann");
        ann.add(result);
        List<Integer> rolls = new ArrayList<>(List.of(4, 5));
        double[] halves = {0.5, 1.0};
        System.out.println(ann.name + " " + ann.score + " " + rolls);
        halves[rolls.size()] = 2;
    }
}
