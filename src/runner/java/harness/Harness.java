package steplab;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.NoSuchElementException;

/** Runs a student's program. The protocol is described in runner/report.rs. */
public final class Harness {
    private static final PrintStream OUTPUT = utf8(new FileOutputStream(FileDescriptor.out));
    private static final PrintStream REPORTS = utf8(new FileOutputStream(FileDescriptor.err));
    private static final InputStream ANSWERS = System.in;

    private static long bytesPrinted;
    private static Keyboard keyboard;

    /** Freed after a failure, so that there is enough memory to report an OutOfMemoryError. */
    private static byte[] reserve = new byte[1 << 20];

    private Harness() {}

    /**
     * Takes the student's class name, followed by "arguments" if its main method has parameters.
     */
    public static void main(String[] names) throws IOException, InterruptedException {
        Trace.start(Integer.parseInt(System.getenv("STEPLAB_LINES")));
        String setup = System.getenv("STEPLAB_SETUP");
        if (setup.equals("games")) {
            Games.serve(names);
        } else if (play(setup, names, Harness.class.getClassLoader()) != 0) {
            System.exit(1);
        }
    }

    /** Runs the program once, and returns its exit code. */
    static int play(String setup, String[] names, ClassLoader loader) {
        keyboard = new Keyboard();
        System.setIn(keyboard);
        System.setOut(utf8(new Screen()));
        System.setErr(utf8(new ErrorOutput()));
        try {
            Environment.setUp(setup);
            report("\"started\"");
            run(Class.forName(names[0], true, loader), names.length > 1);
            return 0;
        } catch (InvocationTargetException wrapper) {
            reportFailure(wrapper.getCause());
        } catch (ReflectiveOperationException | LinkageError | VirtualMachineError error) {
            reportFailure(error);
        }
        return 1;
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
        main.invoke(instance, takesArguments ? new Object[] {arguments()} : new Object[0]);
    }

    private static String[] arguments() {
        Path file = Path.of("../arguments");
        try {
            String[] words = (file.toFile().exists() ? Files.readString(file) : "").split("\0", -1);
            return Arrays.copyOf(words, words.length - 1);
        } catch (IOException error) {
            throw new InternalError(error);
        }
    }

    private static void reportFailure(Throwable error) {
        reserve = null;
        while (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            error = error.getCause();
        }
        Trace.catchUp();
        Trace.allow(0);
        StringBuilder failure = new StringBuilder("{\"failure\":{\"kind\":");
        Values.quote(error.getClass().getSimpleName(), failure);
        failure.append(",\"detail\":");
        Values.quote(error.getMessage() == null ? "" : error.getMessage(), failure);
        StackTraceElement place = studentsPlace(error);
        if (place != null) {
            Values.quote(place.getFileName(), failure.append(",\"file\":"));
            failure.append(",\"line\":").append(place.getLineNumber());
        }
        boolean foundNoInput = error instanceof NoSuchElementException || error instanceof IOException;
        if (foundNoInput && keyboard.wasReadWhenClosed && keyboard.closer != null) {
            failure.append(",\"cause\":{\"closed\":").append(keyboard.closer.getLineNumber());
            failure.append('}');
        }
        report(failure.append("}}"));
    }

    /** The innermost of the student's lines in a stack trace, or null. */
    private static StackTraceElement studentsPlace(Throwable error) {
        for (StackTraceElement place : error.getStackTrace()) {
            boolean isStudents =
                    Trace.isStudents(place.getClassName())
                            || Games.LOADER_NAME.equals(place.getClassLoaderName());
            if (isStudents && place.getLineNumber() > 0) {
                return place;
            }
        }
        return null;
    }

    /** Reads the next line from steplab. Returns null if steplab has closed the pipe. */
    static String answer() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = ANSWERS.read(); next != '\n'; next = ANSWERS.read()) {
            if (next < 0) {
                return null;
            }
            line.write(next);
        }
        return line.toString(StandardCharsets.UTF_8);
    }

    static synchronized void report(CharSequence json) {
        String line = "\u001esteplab " + bytesPrinted + " " + json + "\n";
        byte[] bytes = line.getBytes(StandardCharsets.UTF_8);
        REPORTS.write(bytes, 0, bytes.length);
    }

    private static synchronized void print(byte[] bytes, int start, int count) {
        OUTPUT.write(bytes, start, count);
        bytesPrinted += count;
    }

    private static PrintStream utf8(OutputStream bytes) {
        return new PrintStream(bytes, true, StandardCharsets.UTF_8);
    }

    /** Supplies one line at a time, so that no input is lost if each prompt uses a new Scanner. */
    private static final class Keyboard extends InputStream {
        private InputStream line = InputStream.nullInputStream();
        private boolean hasEnded;
        private boolean isClosed;
        private boolean wasReadWhenClosed;
        private StackTraceElement closer;

        @Override
        public int read() throws IOException {
            return unread().read();
        }

        @Override
        public int read(byte[] buffer, int start, int most) throws IOException {
            return most == 0 ? 0 : unread().read(buffer, start, most);
        }

        @Override
        public int available() throws IOException {
            return line.available();
        }

        /** Closing one Scanner ends the input of every later one, as it does in a terminal. */
        @Override
        public void close() {
            closer = isClosed ? closer : studentsPlace(new Throwable());
            isClosed = true;
        }

        private InputStream unread() throws IOException {
            if (isClosed) {
                wasReadWhenClosed = true;
                throw new IOException("Stream closed");
            }
            if (line.available() == 0 && !hasEnded) {
                ask();
            }
            return line;
        }

        private void ask() throws IOException {
            Environment.addTypingDelay();
            Trace.catchUp();
            report("\"read\"");
            String answer = answer();
            if (answer == null || answer.equals("!")) {
                Games.end(0);
            }
            String[] parts = answer.split(" ", 2);
            hasEnded = !parts[1].startsWith(">");
            if (!parts[1].isEmpty()) {
                String typed = parts[1].substring(1) + (hasEnded ? "" : "\n");
                line = new ByteArrayInputStream(typed.getBytes(StandardCharsets.UTF_8));
            }
            Trace.allow(Integer.parseInt(parts[0]));
        }
    }

    /** Ignores close(), because the next game uses the same stream. */
    private static final class Screen extends OutputStream {
        @Override
        public void write(int oneByte) {
            print(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int count) {
            print(bytes, start, count);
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
