package steplab;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Writes a value as JSON, without running any of the student's code. */
final class Values {
    private static final int MAX_CHARS = 1000;

    private Values() {}

    static void quote(CharSequence text, StringBuilder json) {
        json.append('"');
        for (int index = 0; index < text.length(); index++) {
            char letter = text.charAt(index);
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append(letter < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(letter));
            } else {
                json.append(letter);
            }
        }
        json.append('"');
    }

    /** Keeps enough of a text to write it, and to know that it was longer. */
    static String start(CharSequence text) {
        return text.subSequence(0, Math.min(text.length(), MAX_CHARS + 1)).toString();
    }

    private static String cut(String text) {
        return text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + "…" : text;
    }

    static void tagged(String tag, String text, StringBuilder json) {
        quote(cut(text), json.append("{\"").append(tag).append("\":"));
        json.append('}');
    }

    private static boolean isBoxed(Object value) {
        return value instanceof Integer
                || value instanceof Long
                || value instanceof Double
                || value instanceof Boolean
                || value instanceof Character
                || value instanceof Float
                || value instanceof Short
                || value instanceof Byte;
    }

    static boolean isSame(Object earlier, Object value) {
        return earlier == value
                || (isBoxed(value) || value instanceof String) && value.equals(earlier);
    }

    /** Returns what to compare with later. It does not keep an object alive. */
    static Object write(Object value, StringBuilder json) {
        if (value instanceof Character) {
            tagged("letter", value.toString(), json);
        } else if (value instanceof Integer || value instanceof Long) {
            json.append(((Number) value).longValue());
        } else if (value == null || isBoxed(value) && isFinite(value)) {
            json.append(value);
        } else if (value instanceof String) {
            quote(cut((String) value), json);
        } else if (Contents.canRead(value)) {
            Heap.Tracked tracked = Heap.track(value);
            json.append("{\"ref\":").append(tracked.id).append('}');
            return tracked;
        } else {
            tagged("word", wordFor(value), json);
        }
        return value;
    }

    private static boolean isFinite(Object value) {
        return !(value instanceof Number) || Double.isFinite(((Number) value).doubleValue());
    }

    private static String wordFor(Object value) {
        Class<?> type = value.getClass();
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        }
        boolean isUnchanging =
                isBoxed(value)
                        || type == BigInteger.class
                        || type == BigDecimal.class
                        || type.getName().startsWith("java.time.");
        return isUnchanging ? value.toString() : nameOf(type);
    }

    static String nameOf(Class<?> type) {
        if (type.isAnonymousClass()) {
            Class<?>[] interfaces = type.getInterfaces();
            return nameOf(interfaces.length > 0 ? interfaces[0] : type.getSuperclass());
        }
        return type.isSynthetic() ? "lambda" : type.getSimpleName();
    }
}
