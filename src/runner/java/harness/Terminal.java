package steplab;

import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;

/**
 * Replaces Console, which needs a real terminal, and IO.readln, which would keep reading the first
 * game's input. An instance method gets its object as the first argument.
 */
public final class Terminal {
    private Terminal() {}

    /** The object only has to exist, because the calls to its methods come to this class. */
    public static Console console() throws ReflectiveOperationException {
        Constructor<Console> constructor = Console.class.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    public static String readln() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = System.in.read(); next != '\n'; next = System.in.read()) {
            if (next < 0) {
                return null;
            }
            line.write(next);
        }
        return line.toString(StandardCharsets.UTF_8);
    }

    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        return readln();
    }

    public static String readLine(Object console) throws IOException {
        return readln();
    }

    public static String readLine(Object console, String prompt, Object[] values)
            throws IOException {
        return readln(String.format(prompt, values));
    }

    public static char[] readPassword(Object console) throws IOException {
        return readPassword(console, "", new Object[0]);
    }

    public static char[] readPassword(Object console, String prompt, Object[] values)
            throws IOException {
        String line = readLine(console, prompt, values);
        return line == null ? null : line.toCharArray();
    }

    public static Console format(Object console, String text, Object[] values) {
        System.out.format(text, values);
        return (Console) console;
    }

    public static Console printf(Object console, String text, Object[] values) {
        return format(console, text, values);
    }

    public static void flush(Object console) {}

    public static PrintWriter writer(Object console) {
        return new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    }

    public static Reader reader(Object console) {
        return new InputStreamReader(System.in, StandardCharsets.UTF_8);
    }
}
