package steplab;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Chance and time. The student's calls to the library's methods of these names come here. */
public final class Surroundings {
    private static final long SEED = Long.parseUnsignedLong(System.getenv("STEPLAB_SEED"));

    /** The first numbers of a Random hardly differ between neighbouring seeds, so spread them. */
    private static final Random CHANCE = new Random(new java.util.SplittableRandom(SEED).nextLong());

    private static long milliseconds =
            (1_700_000_000L + Long.remainderUnsigned(SEED, 1_000_000) * 100) * 1000;

    private Surroundings() {}

    static void seedThisThread() throws ReflectiveOperationException {
        ThreadLocalRandom.current();
        Field seed = Thread.class.getDeclaredField("threadLocalRandomSeed");
        seed.setAccessible(true);
        seed.setLong(Thread.currentThread(), seed());
    }

    /** For a generator that the program makes with no seed of its own. */
    public static long seed() {
        return CHANCE.nextLong();
    }

    public static double random() {
        return CHANCE.nextDouble();
    }

    public static void shuffle(List<?> items) {
        Collections.shuffle(items, CHANCE);
    }

    /** Each reading takes a millisecond, so that waiting for the clock comes to an end. */
    public static synchronized long currentTimeMillis() {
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

    public static void sleep(TimeUnit unit, long length) {
        sleep(Math.max(0, unit.toMillis(length)));
    }
}
