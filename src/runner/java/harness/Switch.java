package steplab;

/** Chooses among the edits that share a build, and ends a game whose loops go on too long. */
public final class Switch {
    /** The number of the edit that is switched on, or 0 for none. */
    public static int edit;

    private static long turnsLeft;

    private Switch() {}

    static void setUp(int number, long turns) {
        edit = number;
        turnsLeft = turns;
    }

    /** Called in each round of each loop. */
    public static void turn() {
        if (--turnsLeft < 0) {
            throw new TooManyTurns();
        }
    }

    private static final class TooManyTurns extends Error {
        private static final long serialVersionUID = 1;
    }
}
