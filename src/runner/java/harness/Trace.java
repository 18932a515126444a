package steplab;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps a copy of the main thread's call stack and variables, and reports each line before it runs.
 * runner/java/probes.rs inserts the calls to this class into the student's bytecode.
 */
public final class Trace {
    private static final int MAX_DEPTH = 1000;
    private static final Thread MAIN = Thread.currentThread();
    private static final List<Call> CALLS = new ArrayList<>();
    private static final Set<Class<?>> CLASSES = new LinkedHashSet<>();
    private static final Map<String, String[]> WORDS = new IdentityHashMap<>();

    private static int depth;
    private static int linesLeft;
    private static boolean isReporting;
    private static String reportedGlobals = "";

    private Trace() {}

    private static final class Call {
        /** The method's name and its file, as fields of a JSON object. */
        String method;

        /** The line number, followed by the name, slot and type of each variable in scope. */
        String place;

        /** Primitive values, indexed by slot. A float or double is stored as its bits. */
        long[] numbers = new long[0];

        Object[] objects = new Object[0];
        String reported;
        boolean holdsObjects;
    }

    /** Sets how many more lines may be reported. */
    static void allow(int lines) {
        linesLeft = lines;
        isReporting = lines > 0;
    }

    static boolean isStudents(String className) {
        for (Class<?> known : CLASSES) {
            if (known.getName().equals(className)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMainThread() {
        return Thread.currentThread() == MAIN;
    }

    /** The class's initialiser has started, so reading its static fields runs no student code. */
    public static void uses(Class<?> owner) {
        if (isMainThread()) {
            CLASSES.add(owner);
        }
    }

    public static void enter(Class<?> owner, String method, int slots) {
        if (!isMainThread()) {
            return;
        }
        CLASSES.add(owner);
        if (depth == CALLS.size()) {
            CALLS.add(new Call());
        }
        Call call = CALLS.get(depth);
        if (call.numbers.length < slots) {
            call.numbers = new long[slots];
            call.objects = new Object[slots];
        }
        call.method = method;
        call.place = null;
        call.reported = null;
        depth++;
    }

    public static void leave() {
        if (isMainThread()) {
            if (depth == 1 && !isReporting) {
                reportLast();
            }
            Arrays.fill(CALLS.get(--depth).objects, null);
        }
    }

    /** Drops the calls that an exception unwound on its way to this handler. */
    public static void caught() {
        if (isMainThread()) {
            int calls = 0;
            for (StackTraceElement place : new Throwable().getStackTrace()) {
                calls += isStudents(place.getClassName()) ? 1 : 0;
            }
            depth = Math.min(depth, calls);
        }
    }

    public static void set(long value, int slot) {
        if (isMainThread()) {
            CALLS.get(depth - 1).numbers[slot] = value;
        }
    }

    public static void set(int value, int slot) {
        set((long) value, slot);
    }

    public static void set(double value, int slot) {
        set(Double.doubleToRawLongBits(value), slot);
    }

    public static void set(float value, int slot) {
        set((double) value, slot);
    }

    public static void set(Object value, int slot) {
        if (isMainThread()) {
            CALLS.get(depth - 1).objects[slot] = value;
        }
    }

    public static void line(String place) {
        if (!isMainThread()) {
            return;
        }
        CALLS.get(depth - 1).place = place;
        if (!isReporting) {
            return;
        }
        if (linesLeft == 0 || depth > MAX_DEPTH) {
            isReporting = false;
            Harness.report("\"full\"");
        } else {
            linesLeft--;
            report("line");
        }
    }

    /** Reports the whole state, including the unchanged parts, when the program ends. */
    static void reportLast() {
        if (depth <= MAX_DEPTH) {
            forgetReports();
            report("last");
            forgetReports();
        }
    }

    private static void forgetReports() {
        reportedGlobals = "";
        for (Call call : CALLS) {
            call.reported = null;
        }
    }

    private static void report(String kind) {
        StringBuilder json = new StringBuilder("{\"").append(kind).append("\":{\"calls\":[");
        int shown = 0;
        for (int index = 0; index < depth; index++) {
            Call call = CALLS.get(index);
            // A synthetic method, generated by the compiler, has no lines.
            if (call.place == null) {
                continue;
            }
            if (call.reported == null || call.holdsObjects || index == depth - 1) {
                String text = describe(call, shown);
                if (!text.equals(call.reported)) {
                    call.reported = text;
                    Values.separate(json).append(text);
                }
            }
            shown++;
        }
        json.append("],\"depth\":").append(shown);
        String globals = Values.staticFields(CLASSES);
        if (!globals.equals(reportedGlobals)) {
            reportedGlobals = globals;
            json.append(",\"globals\":").append(globals);
        }
        Harness.report(json.append("}}"));
    }

    private static String describe(Call call, int index) {
        String[] words = WORDS.get(call.place);
        if (words == null) {
            words = call.place.split(" ");
            WORDS.put(call.place, words);
        }
        StringBuilder json = new StringBuilder("{\"index\":").append(index).append(',');
        json.append(call.method).append(",\"line\":").append(words[0]).append(",\"variables\":[");
        call.holdsObjects = false;
        for (int word = 1; word < words.length; word += 3) {
            int slot = Integer.parseInt(words[word + 1]);
            Values.named(words[word], valueIn(call, slot, words[word + 2].charAt(0)), json);
        }
        return json.append("]}").toString();
    }

    /** The type is given as the first letter of its JVM descriptor. */
    private static Object valueIn(Call call, int slot, char type) {
        long number = call.numbers[slot];
        switch (type) {
            case 'Z':
                return number != 0;
            case 'C':
                return (char) number;
            case 'F':
                return (float) Double.longBitsToDouble(number);
            case 'D':
                return Double.longBitsToDouble(number);
            case 'L':
            case '[':
                call.holdsObjects = true;
                return call.objects[slot];
            default:
                return number;
        }
    }
}
