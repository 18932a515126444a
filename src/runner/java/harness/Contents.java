package steplab;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** An object's items or fields at one moment, read without running any of the student's code. */
final class Contents {
    static final int MAX_ITEMS = 1000;
    private static final Set<String> READERS = Set.of("iterator", "size", "entrySet");
    private static final Map<Class<?>, Layout> LAYOUTS = new HashMap<>();

    /** Null for a list. */
    List<Object> keys;

    final List<Object> items = new ArrayList<>();

    /** How many more items there are, or -1 if they cannot be read. */
    int more;

    /** Set in place of the others, for a StringBuilder. */
    String text;

    /** The student's own fields in a class and its superclasses. */
    private static final class Layout {
        final List<Field> fields = new ArrayList<>();
        final List<Object> names = new ArrayList<>();

        /** Whether the library's code holds the items, if it is a collection. */
        boolean hasLibraryItems;

        Layout(Class<?> type) {
            boolean overrides = false;
            for (; isStudents(type); type = type.getSuperclass()) {
                for (Field field : fieldsOf(type)) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        String name = field.getName();
                        boolean isHidden = names.contains(name);
                        names.add(isHidden ? type.getSimpleName() + "." + name : name);
                        fields.add(field);
                    }
                }
                for (Method method : type.getDeclaredMethods()) {
                    overrides |= READERS.contains(method.getName());
                }
            }
            hasLibraryItems = !overrides && type != Object.class;
        }
    }

    private static boolean isStudents(Class<?> type) {
        return type.getClassLoader() == Contents.class.getClassLoader()
                && !type.isSynthetic()
                && !type.isArray()
                && !type.getName().startsWith("steplab.");
    }

    static boolean canRead(Object value) {
        return value.getClass().isArray()
                || isStudents(value.getClass()) && !(value instanceof Enum)
                || value instanceof Collection
                || value instanceof Map
                || value instanceof Map.Entry
                || value instanceof Optional
                || value instanceof StringBuilder
                || value instanceof StringBuffer
                || value instanceof AtomicInteger
                || value instanceof AtomicLong;
    }

    static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (!field.isSynthetic() && field.trySetAccessible()) {
                fields.add(field);
            }
        }
        return fields;
    }

    static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException | LinkageError unreadable) {
            return null;
        }
    }

    Contents(Object object) {
        if (object.getClass().isArray()) {
            more = Array.getLength(object);
            for (int index = 0; more > 0 && index < MAX_ITEMS; index++, more--) {
                items.add(Array.get(object, index));
            }
            return;
        }
        Layout layout = LAYOUTS.get(object.getClass());
        if (layout == null) {
            layout = new Layout(object.getClass());
            LAYOUTS.put(object.getClass(), layout);
        }
        boolean isList = layout.hasLibraryItems && object instanceof Collection;
        keys = isList && layout.fields.isEmpty() ? null : new ArrayList<>(layout.names);
        for (Field field : layout.fields) {
            items.add(read(field, object));
        }
        try {
            if (layout.hasLibraryItems) {
                addItems(object);
            }
        } catch (ConcurrentModificationException | IllegalStateException stale) {
            // A sublist cannot be read once the list behind it has been modified.
            more = -1;
        }
    }

    private void add(Object key, Object item) {
        items.add(item);
        if (keys != null) {
            keys.add(key);
        }
    }

    private void addItems(Object object) {
        int fields = items.size();
        if (object instanceof Collection) {
            for (Object item : (Collection<?>) object) {
                if (items.size() >= MAX_ITEMS) {
                    break;
                }
                add(items.size() - fields, item);
            }
            more = ((Collection<?>) object).size() - (items.size() - fields);
        } else if (object instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) object).entrySet()) {
                if (items.size() >= MAX_ITEMS) {
                    break;
                }
                add(entry.getKey(), entry.getValue());
            }
            more = ((Map<?, ?>) object).size() - (items.size() - fields);
        } else if (isStudents(object.getClass())) {
            return;
        } else if (object instanceof Map.Entry) {
            add("key", ((Map.Entry<?, ?>) object).getKey());
            add("value", ((Map.Entry<?, ?>) object).getValue());
        } else if (object instanceof Optional) {
            add("value", ((Optional<?>) object).orElse(null));
        } else if (object instanceof Number) {
            add("value", ((Number) object).longValue());
        } else {
            text = Values.start((CharSequence) object);
        }
    }
}
