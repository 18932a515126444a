package steplab;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Lets any generator stand where a Random is needed. It uses reflection, because the harness must
 * compile with Java 11, which has no RandomGenerator.
 */
@SuppressWarnings("serial")
final class OtherGenerator extends Random {
    private final Object generator;

    OtherGenerator(Object generator) {
        super(0);
        this.generator = generator;
    }

    private Object call(String method, Object... bounds) {
        Class<?>[] types = new Class<?>[bounds.length];
        Arrays.fill(types, int.class);
        try {
            Class<?> owner =
                    generator instanceof SplittableRandom
                            ? SplittableRandom.class
                            : Class.forName("java.util.random.RandomGenerator");
            return owner.getMethod(method, types).invoke(generator, bounds);
        } catch (InvocationTargetException wrapper) {
            throw (RuntimeException) wrapper.getCause();
        } catch (ReflectiveOperationException error) {
            throw new InternalError(error);
        }
    }

    @Override
    public int nextInt() {
        return (int) call("nextInt");
    }

    @Override
    public int nextInt(int bound) {
        return (int) call("nextInt", bound);
    }

    @Override
    public IntStream ints(long count, int lowest, int bound) {
        return IntStream.generate(() -> (int) call("nextInt", lowest, bound)).limit(count);
    }

    @Override
    public boolean nextBoolean() {
        return (boolean) call("nextBoolean");
    }

    @Override
    public float nextFloat() {
        return (float) call("nextFloat");
    }

    @Override
    public double nextDouble() {
        return (double) call("nextDouble");
    }
}
