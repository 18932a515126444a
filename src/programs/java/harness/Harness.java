package steplab;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;

/** Runs a student's program. The reports and their answers are described in programs/report.rs. */
public final class Harness {
    private static final PrintStream OUTPUT = utf8(new FileOutputStream(FileDescriptor.out));
    private static final InputStream ANSWERS = System.in;

    /** Given up at a failure, so that even a full memory can be reported. */
    private static byte[] reserve = new byte[1 << 20];

    private Harness() {}

    /** Takes the name of the student's class, and "arguments" if its main method has any. */
    public static void main(String[] names) throws ReflectiveOperationException {
        System.setIn(new Keyboard());
        System.setOut(OUTPUT);
        System.setErr(utf8(new ErrorOutput()));
        Surroundings.seedThisThread();
        Trace.allow(Integer.parseInt(System.getenv("STEPLAB_LINES")));
        report("\"started\"");
        try {
            run(Class.forName(names[0]), names.length > 1);
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            fail(wrapper.getCause());
        } catch (VirtualMachineError error) {
            fail(error);
        }
    }

    private static void run(Class<?> program, boolean takesArguments)
            throws ReflectiveOperationException {
        Method main =
                takesArguments
                        ? program.getDeclaredMethod("main", String[].class)
                        : program.getDeclaredMethod("main");
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, takesArguments ? new Object[] {new String[0]} : new Object[0]);
    }

    private static void fail(Throwable error) {
        reserve = null;
        while (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            error = error.getCause();
        }
        Trace.allow(0);
        StringBuilder failure = new StringBuilder("{\"failure\":{\"kind\":");
        Values.quote(error.getClass().getSimpleName(), failure);
        failure.append(",\"detail\":");
        Values.quote(error.getMessage() == null ? "" : error.getMessage(), failure);
        for (StackTraceElement place : error.getStackTrace()) {
            if (Trace.isStudents(place.getClassName()) && place.getLineNumber() > 0) {
                Values.quote(place.getFileName(), failure.append(",\"file\":"));
                failure.append(",\"line\":").append(place.getLineNumber());
                break;
            }
        }
        Trace.reportLast();
        report(failure.append("}}"));
        System.exit(1);
    }

    static void report(CharSequence json) {
        byte[] bytes = ("\u001esteplab " + json + "\n").getBytes(StandardCharsets.UTF_8);
        OUTPUT.write(bytes, 0, bytes.length);
    }

    private static PrintStream utf8(OutputStream bytes) {
        return new PrintStream(bytes, true, StandardCharsets.UTF_8);
    }

    /** Gives out one line at a time, so that a new Scanner for each prompt loses nothing. */
    private static final class Keyboard extends InputStream {
        private boolean isInLine;
        private boolean hasEnded;

        @Override
        public int read() throws IOException {
            if (!isInLine && !hasEnded) {
                ask();
            }
            if (hasEnded) {
                return -1;
            }
            int next = ANSWERS.read();
            isInLine = next != '\n';
            return next;
        }

        @Override
        public int read(byte[] buffer, int start, int most) throws IOException {
            int count = 0;
            while (count < most && (count == 0 || isInLine)) {
                int next = read();
                if (next < 0) {
                    return -1;
                }
                buffer[start + count++] = (byte) next;
            }
            return count;
        }

        @Override
        public int available() throws IOException {
            return isInLine ? ANSWERS.available() : 0;
        }

        private void ask() throws IOException {
            report("\"read\"");
            int lines = 0;
            for (int digit = ANSWERS.read(); digit >= '0'; digit = ANSWERS.read()) {
                lines = 10 * lines + digit - '0';
            }
            hasEnded = ANSWERS.read() != '>';
            Trace.allow(lines);
        }
    }

    private static final class ErrorOutput extends OutputStream {
        @Override
        public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int count) {
            StringBuilder json = new StringBuilder("{\"stderr\":");
            Values.quote(new String(bytes, start, count, StandardCharsets.UTF_8), json);
            report(json.append('}'));
        }
    }
}
