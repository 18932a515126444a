package steplab;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps a copy of the main thread's call stack and variables, and reports each line before it runs.
 * runner/java/probes.rs inserts the calls to this class into the student's bytecode.
 */
public final class Trace {
    private static final int MAX_DEPTH = 1000;
    private static final long MAX_CHARS_SENT = 200_000_000;
    private static final int BATCH_CHARS = 30_000;
    private static final Thread MAIN = Thread.currentThread();
    private static final List<Call> CALLS = new ArrayList<>();
    private static final Set<Class<?>> CLASSES = new HashSet<>();
    private static final Map<String, Place> PLACES = new IdentityHashMap<>();
    private static final List<Static> STATICS = new ArrayList<>();
    private static final Set<String> STATIC_NAMES = new HashSet<>();

    /** The updates that have not been sent yet, each followed by a comma. */
    static final StringBuilder UPDATES = new StringBuilder();

    /** False also while a step is being written, in case that runs any of the student's code. */
    static boolean isReporting;

    private static int depth;

    /** How many calls steplab has been told of. A method that the compiler wrote has no lines. */
    private static int reportedDepth;

    private static int linesLeft;
    private static long charsSent;
    private static boolean haveStaticsChanged;

    private Trace() {}

    /** A line, with the variables that are in scope there. */
    private static final class Place {
        final char role;
        final int line;
        final String[] names;
        final int[] slots;

        /** The first letter of each variable's JVM descriptor. */
        final char[] types;

        Place(String text) {
            String[] words = text.split(" ");
            role = words[0].charAt(0);
            line = Integer.parseInt(words[1]);
            names = new String[(words.length - 2) / 3];
            slots = new int[names.length];
            types = new char[names.length];
            for (int index = 0; index < names.length; index++) {
                names[index] = words[2 + 3 * index].intern();
                slots[index] = Integer.parseInt(words[3 + 3 * index]);
                types[index] = words[4 + 3 * index].charAt(0);
            }
        }

        boolean has(String name) {
            for (String own : names) {
                if (own == name) {
                    return true;
                }
            }
            return false;
        }
    }

    private static final class Call {
        /** The method's name and its file, as a JSON array. */
        String method;

        String place;

        /** Null until steplab has been told of this call. */
        Place reported;

        /** Its index among the calls that steplab knows. */
        int index;

        /** Primitive values, indexed by slot. A float or double is stored as its bits. */
        long[] numbers = new long[0];

        Object[] objects;
        boolean[] isChanged;
    }

    private static final class Static {
        Field field;
        String name;

        /** At first it is no value that the field could have. */
        Object reported = this;
    }

    static void start(int lines) {
        linesLeft = lines;
        isReporting = lines > 0;
    }

    /** Sets how many more lines may be reported. Tracing that has stopped cannot start again. */
    static void allow(int lines) {
        linesLeft = lines;
        isReporting &= lines > 0;
    }

    static boolean isStudents(String className) {
        for (Class<?> known : CLASSES) {
            if (known.getName().equals(className)) {
                return true;
            }
        }
        return false;
    }

    static boolean isMainThread() {
        return Thread.currentThread() == MAIN;
    }

    /** The class's initialiser has started, so reading its static fields runs no student code. */
    public static void uses(Class<?> owner) {
        haveStaticsChanged = true;
        if (isMainThread()) {
            addClass(owner);
        }
    }

    private static void addClass(Class<?> owner) {
        if (!CLASSES.add(owner) || !isReporting) {
            return;
        }
        haveStaticsChanged = true;
        for (Field field : Contents.fieldsOf(owner)) {
            if (Modifier.isStatic(field.getModifiers()) && !field.isEnumConstant()) {
                Static added = new Static();
                String name = field.getName();
                added.field = field;
                added.name = STATIC_NAMES.add(name) ? name : owner.getSimpleName() + "." + name;
                STATICS.add(added);
            }
        }
    }

    public static void enter(Class<?> owner, String method, int slots) {
        if (!isMainThread()) {
            return;
        }
        addClass(owner);
        if (isReporting && depth > 0 && CALLS.get(depth - 1).reported != null) {
            addVariables(CALLS.get(depth - 1));
        }
        if (depth == CALLS.size()) {
            CALLS.add(new Call());
        }
        Call call = CALLS.get(depth);
        if (call.numbers.length <= slots) {
            call.numbers = new long[slots + 1];
            call.objects = new Object[slots + 1];
            call.isChanged = new boolean[slots + 1];
        }
        call.method = method;
        call.place = null;
        call.reported = null;
        depth++;
    }

    public static void leave(Object value) {
        if (!isMainThread()) {
            return;
        }
        Call call = CALLS.get(depth - 1);
        if (isReporting && call.place != null) {
            step(call, true, value);
        }
        Arrays.fill(call.objects, null);
        depth--;
    }

    public static void leave() {
        leave(null);
    }

    public static void leave(boolean value) {
        leave((Object) value);
    }

    public static void leave(char value) {
        leave((Object) value);
    }

    public static void leave(int value) {
        leave(isReporting ? (Object) value : null);
    }

    public static void leave(long value) {
        leave(isReporting ? (Object) value : null);
    }

    public static void leave(float value) {
        leave(isReporting ? (Object) value : null);
    }

    public static void leave(double value) {
        leave(isReporting ? (Object) value : null);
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
        if (isReporting && isMainThread()) {
            Call call = CALLS.get(depth - 1);
            call.numbers[slot] = value;
            call.isChanged[slot] = true;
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
        if (isReporting && isMainThread()) {
            Call call = CALLS.get(depth - 1);
            call.objects[slot] = value;
            call.isChanged[slot] = true;
        }
    }

    public static void line(String place) {
        if (isReporting && isMainThread()) {
            Call call = CALLS.get(depth - 1);
            call.place = place;
            if (place.charAt(0) != 'r') {
                step(call, false, null);
            }
        }
    }

    private static void step(Call call, boolean isReturn, Object value) {
        isReporting = false;
        if (linesLeft-- == 0 || depth > MAX_DEPTH || charsSent > MAX_CHARS_SENT) {
            stop(linesLeft < 0 ? "lines" : depth > MAX_DEPTH ? "depth" : "size");
            return;
        }
        try {
            addCall(call);
            addStatics();
            Heap.addChanges(false);
            if (isReturn) {
                StringBuilder text = new StringBuilder();
                Values.write(value, text);
                Heap.addNewObjects();
                UPDATES.append("{\"return\":[").append(call.reported.line).append(',');
                UPDATES.append(text).append("]},");
                reportedDepth--;
            } else {
                UPDATES.append("{\"line\":").append(call.reported.line).append("},");
            }
            send(isReturn || call.reported.role == 'c');
            isReporting = true;
        } catch (RuntimeException | VirtualMachineError error) {
            UPDATES.setLength(0);
            stop("harness");
        }
    }

    private static void stop(String limit) {
        send(true);
        Harness.report("{\"full\":\"" + limit + "\"}");
    }

    /** Reports the state with no step, before the program waits or crashes. */
    static void catchUp() {
        if (isReporting && isMainThread()) {
            isReporting = false;
            if (depth > 0 && CALLS.get(depth - 1).reported != null) {
                addVariables(CALLS.get(depth - 1));
            }
            addStatics();
            Heap.addChanges(true);
            send(true);
            isReporting = true;
        }
    }

    static void send(boolean isUrgent) {
        if (UPDATES.length() > (isUrgent ? 0 : BATCH_CHARS)) {
            charsSent += UPDATES.length();
            UPDATES.setLength(UPDATES.length() - 1);
            Harness.report(UPDATES.insert(0, "{\"steps\":[").append("]}"));
            UPDATES.setLength(0);
        }
    }

    private static void addCall(Call call) {
        if (call.reported == null) {
            call.index = 0;
            for (int below = depth - 2; below >= 0 && call.index == 0; below--) {
                Call caller = CALLS.get(below);
                call.index = caller.reported == null ? 0 : caller.index + 1;
            }
        }
        int kept = call.index + (call.reported == null ? 0 : 1);
        if (reportedDepth > kept) {
            UPDATES.append("{\"depth\":").append(kept).append("},");
        }
        if (call.reported == null) {
            UPDATES.append("{\"call\":").append(call.method).append("},");
        }
        reportedDepth = call.index + 1;
        addVariables(call);
    }

    private static void addVariables(Call call) {
        Place earlier = call.reported;
        Place place = PLACES.get(call.place);
        if (place == null) {
            place = new Place(call.place);
            PLACES.put(call.place, place);
        }
        call.reported = place;
        for (int index = 0; earlier != null && index < earlier.names.length; index++) {
            if (!place.has(earlier.names[index])) {
                UPDATES.append("{\"forget\":[").append(call.index).append(',');
                Values.quote(earlier.names[index], UPDATES);
                UPDATES.append("]},");
            }
        }
        for (int index = 0; index < place.names.length; index++) {
            int slot = place.slots[index];
            if (call.isChanged[slot] || earlier == null || !earlier.has(place.names[index])) {
                call.isChanged[slot] = false;
                addSet(call.index, place.names[index], valueIn(call, slot, place.types[index]));
            }
        }
    }

    private static void addStatics() {
        if (haveStaticsChanged) {
            haveStaticsChanged = false;
            for (Static each : STATICS) {
                Object value = Contents.read(each.field, null);
                if (!Values.isSame(each.reported, value)) {
                    each.reported = value;
                    addSet(null, each.name, value);
                }
            }
        }
    }

    private static void addSet(Integer scope, String name, Object value) {
        Values.quote(name, UPDATES.append("{\"set\":[").append(scope).append(','));
        Values.write(value, UPDATES.append(','));
        UPDATES.append("]},");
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
                return call.objects[slot];
            default:
                return number;
        }
    }
}
