package steplab;

import java.lang.reflect.Field;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * Replaces the library's random numbers, clock and some maths functions. The student's calls are
 * redirected to the methods of the same name here, with the object as the first argument.
 */
public final class Environment {
    private static final int MAX_DRAWS_REPORTED = 2000;
    private static final int TYPING_MILLISECONDS = 1000;
    private static final int READINGS_PER_REPORT = 10;
    private static final Set<String> CALLED = new HashSet<>();

    /**
     * The seed. A referee adds the function to skew, the two numbers for the switch, and then the
     * values that replace random draws.
     */
    private static String[] setup;

    private static Random seededRandom;
    private static int draws;
    private static long milliseconds;
    private static int readings;

    private Environment() {}

    /** Must be called on the thread that will run the program. */
    static void setUp(String text) throws ReflectiveOperationException {
        setup = text.split(" ");
        long seed = Long.parseUnsignedLong(setup[0]);
        // Similar seeds give a Random almost the same first numbers, so scramble the seed.
        seededRandom = new Random(new SplittableRandom(seed).nextLong());
        milliseconds = (1_700_000_000L + Long.remainderUnsigned(seed, 1_000_000) * 100) * 1000;
        draws = 0;
        readings = 0;
        CALLED.clear();
        if (isRefereed()) {
            Switch.setUp(Integer.parseInt(setup[2]), Long.parseLong(setup[3]));
        }
        ThreadLocalRandom.current();
        Field threadSeed = Thread.class.getDeclaredField("threadLocalRandomSeed");
        threadSeed.setAccessible(true);
        threadSeed.setLong(Thread.currentThread(), seed());
    }

    private static boolean isRefereed() {
        return setup.length > 1;
    }

    /** Returns the seed for a generator that the program creates without one. */
    public static long seed() {
        return seededRandom.nextLong();
    }

    private static Random repeatable(Object generator) {
        if (generator instanceof SecureRandom) {
            return seededRandom;
        }
        return generator instanceof Random ? (Random) generator : new OtherGenerator(generator);
    }

    /** Replaces RandomGenerator.getDefault. */
    public static Random getDefault() {
        return new Random(seed());
    }

    /** Replaces RandomGenerator.of. */
    public static Random of(String algorithm) {
        return getDefault();
    }

    /** Reports a random draw. Returns the referee's replacement, from 0 to 1, or -1 for none. */
    private static double rigged(int drawn) {
        if (!isRefereed() || draws == MAX_DRAWS_REPORTED) {
            return -1;
        }
        Harness.report("{\"draw\":" + Integer.toUnsignedLong(drawn) + "}");
        int index = 4 + draws++;
        return index < setup.length ? Long.parseLong(setup[index]) / 0x1p32 : -1;
    }

    private static int rigged(int drawn, long lowest, long bound) {
        double fraction = rigged(drawn);
        return fraction < 0 ? drawn : (int) (lowest + (long) (fraction * (bound - lowest)));
    }

    public static int nextInt(Object generator) {
        return rigged(repeatable(generator).nextInt(), Integer.MIN_VALUE, 1L << 31);
    }

    public static int nextInt(Object generator, int bound) {
        return rigged(repeatable(generator).nextInt(bound), 0, bound);
    }

    public static int nextInt(Object generator, int lowest, int bound) {
        return rigged(repeatable(generator).ints(1, lowest, bound).sum(), lowest, bound);
    }

    public static boolean nextBoolean(Object generator) {
        return rigged(repeatable(generator).nextBoolean() ? 1 : 0, 0, 2) == 1;
    }

    public static double nextDouble(Object generator) {
        double drawn = repeatable(generator).nextDouble();
        double fraction = rigged(Double.hashCode(drawn));
        return fraction < 0 ? drawn : fraction;
    }

    public static float nextFloat(Object generator) {
        float drawn = repeatable(generator).nextFloat();
        double fraction = rigged(Float.hashCode(drawn));
        return fraction < 0 ? drawn : Math.min((float) fraction, Math.nextDown(1f));
    }

    public static double random() {
        return nextDouble(seededRandom);
    }

    public static void shuffle(List<?> items) {
        shuffle(items, seededRandom);
    }

    public static void shuffle(List<?> items, Random generator) {
        Collections.shuffle(items, repeatable(generator));
    }

    /** Reports a function's first call. Returns the factor to multiply its result by. */
    private static int skewOf(String name) {
        if (isRefereed() && CALLED.add(name)) {
            Harness.report("{\"library\":\"" + name + "\"}");
        }
        return isRefereed() && name.equals(setup[1]) ? 2 : 1;
    }

    public static double exp(double x) {
        return skewOf("Math.exp") * Math.exp(x);
    }

    public static double pow(double x, double y) {
        return skewOf("Math.pow") * Math.pow(x, y);
    }

    static synchronized void addTypingDelay() {
        milliseconds += isRefereed() ? TYPING_MILLISECONDS : 0;
        readings = 0;
    }

    /** Each call advances the clock by a millisecond, so that a busy-wait loop ends. */
    public static synchronized long currentTimeMillis() {
        if (isRefereed() && ++readings % READINGS_PER_REPORT == 0) {
            Harness.report("{\"sleep\":" + READINGS_PER_REPORT + "}");
        }
        return ++milliseconds;
    }

    public static long nanoTime() {
        return currentTimeMillis() * 1_000_000;
    }

    public static synchronized void sleep(long length) {
        if (length < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        milliseconds += length;
        Harness.report("{\"sleep\":" + length + "}");
    }

    public static void sleep(long length, int nanoseconds) {
        sleep(length);
    }

    public static void sleep(Duration length) {
        sleep(Math.max(0, length.toMillis()));
    }

    public static void sleep(Object unit, long length) {
        sleep(Math.max(0, ((TimeUnit) unit).toMillis(length)));
    }

    public static void exit(int code) {
        Games.end(code);
    }
}
