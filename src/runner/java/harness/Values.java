package steplab;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes one variable's value as JSON, without running any of the student's code. The value is
 * truncated if it is too large or contains a cycle.
 */
final class Values {
    private static final int MAX_VALUES = 1000;
    private static final int MAX_CHARS = 1000;
    private static final int MAX_DEPTH = 24;
    private static final Map<Class<?>, Field[]> FIELDS = new HashMap<>();

    private final StringBuilder json;
    private final List<Object> ancestors = new ArrayList<>();
    private int budget = MAX_VALUES;

    private Values(StringBuilder json) {
        this.json = json;
    }

    /** Appends a [name, value] pair to the JSON array that is being written. */
    static void named(String name, Object value, StringBuilder json) {
        new Values(json).field(name, value);
    }

    static String staticFields(Set<Class<?>> classes) {
        StringBuilder json = new StringBuilder("[");
        Set<String> names = new HashSet<>();
        for (Class<?> owner : classes) {
            for (Field field : fieldsOf(owner)) {
                if (Modifier.isStatic(field.getModifiers()) && !field.isEnumConstant()) {
                    String name = field.getName();
                    String distinct = names.add(name) ? name : owner.getSimpleName() + "." + name;
                    named(distinct, read(field, null), json);
                }
            }
        }
        return json.append(']').toString();
    }

    /** Appends a comma, unless the JSON array is still empty. */
    static StringBuilder separate(StringBuilder json) {
        return json.charAt(json.length() - 1) == '[' ? json : json.append(',');
    }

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

    private static boolean isStudents(Class<?> type) {
        return type.getClassLoader() == Values.class.getClassLoader()
                && !type.isSynthetic()
                && !type.getName().startsWith("steplab.");
    }

    private static Field[] fieldsOf(Class<?> type) {
        Field[] known = FIELDS.get(type);
        if (known == null) {
            List<Field> fields = new ArrayList<>();
            for (Field field : type.getDeclaredFields()) {
                if (!field.isSynthetic() && field.trySetAccessible()) {
                    fields.add(field);
                }
            }
            known = fields.toArray(new Field[0]);
            FIELDS.put(type, known);
        }
        return known;
    }

    private static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException | LinkageError unreadable) {
            return null;
        }
    }

    private void field(String name, Object value) {
        quote(name, separate(json).append('['));
        json.append(',');
        value(value);
        json.append(']');
    }

    private void tagged(String tag, String text) {
        json.append("{\"").append(tag).append("\":");
        quote(text.substring(0, Math.min(text.length(), MAX_CHARS)), json);
        json.append('}');
    }

    private void value(Object value) {
        if (value == null || value instanceof Boolean || isPlainNumber(value)) {
            json.append(value);
        } else if (value instanceof Character) {
            tagged("letter", value.toString());
        } else if (value instanceof Enum) {
            tagged("word", ((Enum<?>) value).name());
        } else if (value instanceof Number && !isStudents(value.getClass())) {
            tagged("word", value.toString());
        } else if (value instanceof String || value instanceof StringBuilder) {
            CharSequence text = (CharSequence) value;
            quote(text.subSequence(0, Math.min(text.length(), MAX_CHARS)), json);
        } else if (isAncestor(value)) {
            tagged("word", "(that " + value.getClass().getSimpleName() + " again)");
        } else if (ancestors.size() == MAX_DEPTH) {
            tagged("word", value.getClass().getSimpleName());
        } else {
            ancestors.add(value);
            container(value);
            ancestors.remove(ancestors.size() - 1);
        }
    }

    private static boolean isPlainNumber(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return Double.isFinite(((Number) value).doubleValue());
        }
        return value instanceof Integer
                || value instanceof Long
                || value instanceof Short
                || value instanceof Byte;
    }

    private boolean isAncestor(Object value) {
        for (Object container : ancestors) {
            if (container == value) {
                return true;
            }
        }
        return false;
    }

    private void container(Object value) {
        Class<?> type = value.getClass();
        int start = json.length();
        int depth = ancestors.size();
        try {
            if (type.isArray()) {
                array(value);
            } else if (isStudents(type)) {
                object(value);
            } else if (value instanceof Collection) {
                collection((Collection<?>) value);
            } else if (value instanceof Map) {
                map((Map<?, ?>) value);
            } else {
                tagged("word", type.isSynthetic() ? "lambda" : type.getSimpleName());
            }
        } catch (ConcurrentModificationException stale) {
            // A sublist cannot be read once the list behind it has been modified.
            json.setLength(start);
            ancestors.subList(depth, ancestors.size()).clear();
            tagged("word", type.getSimpleName());
        }
    }

    private int take(int wanted) {
        int taken = Math.min(wanted, budget);
        budget -= taken;
        return taken;
    }

    private void endList(int leftOut) {
        if (leftOut > 0) {
            separate(json);
            tagged("word", "… " + leftOut + " more");
        }
        json.append(']');
    }

    private void array(Object array) {
        int length = Array.getLength(array);
        int shown = take(length);
        json.append('[');
        for (int index = 0; index < shown; index++) {
            separate(json);
            value(Array.get(array, index));
        }
        endList(length - shown);
    }

    private void collection(Collection<?> items) {
        int shown = take(items.size());
        int left = shown;
        json.append('[');
        for (Object item : items) {
            if (left-- == 0) {
                break;
            }
            separate(json);
            value(item);
        }
        endList(items.size() - shown);
    }

    private void beginFields(Object owner) {
        quote(owner.getClass().getSimpleName(), json.append("{\"kind\":"));
        json.append(",\"fields\":[");
    }

    private void map(Map<?, ?> map) {
        int left = take(map.size());
        beginFields(map);
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            if (left-- == 0) {
                break;
            }
            field(nameOf(entry.getKey()), entry.getValue());
        }
        json.append("]}");
    }

    private static String nameOf(Object key) {
        if (key instanceof Enum) {
            return ((Enum<?>) key).name();
        }
        boolean isPlain = key == null || key.getClass().getName().startsWith("java.lang.");
        return isPlain ? String.valueOf(key) : key.getClass().getSimpleName();
    }

    private void object(Object object) {
        beginFields(object);
        for (Class<?> type = object.getClass(); isStudents(type); type = type.getSuperclass()) {
            for (Field field : fieldsOf(type)) {
                if (!Modifier.isStatic(field.getModifiers()) && take(1) == 1) {
                    field(field.getName(), read(field, object));
                }
            }
        }
        json.append("]}");
    }
}
