package steplab;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Gives each object an id, and reports its changes. Probes say which objects a line may have
 * changed. Library code can change others too, so now and then all of them are compared.
 */
public final class Heap {
    private static final int MAX_ITEMS_SET = 8;
    private static final int MAX_VIEWS = 8;

    /** Comparing all the objects may cost this many items for each step. */
    private static final int ITEMS_PER_STEP = 4;

    private static final Map<Integer, Tracked> BY_HASH = new HashMap<>();
    private static final ArrayDeque<Object> NEW = new ArrayDeque<>();
    private static final List<Tracked> TOUCHED = new ArrayList<>();

    /** The latest collections that only show another one, such as a sublist or a key set. */
    private static final ArrayDeque<Tracked> VIEWS = new ArrayDeque<>();

    private static List<Tracked> all = new ArrayList<>();
    private static int nextId;
    private static long stepsUntilAll;
    private static boolean hasChangedThroughView;

    private Heap() {}

    static final class Tracked extends WeakReference<Object> {
        final int id = nextId++;
        final int hash;
        Tracked withSameHash;

        /** As last reported, with each object replaced by its Tracked. */
        Contents reported;

        /** The indexes of the array items that were stored into, or -1 for anything else. */
        final List<Integer> touched = new ArrayList<>(0);

        Tracked(Object object) {
            super(object);
            hash = System.identityHashCode(object);
        }
    }

    private static Tracked find(Object object) {
        Tracked tracked = BY_HASH.get(System.identityHashCode(object));
        while (tracked != null && tracked.get() != object) {
            tracked = tracked.withSameHash;
        }
        return tracked;
    }

    private static void remember(Tracked tracked) {
        tracked.withSameHash = BY_HASH.put(tracked.hash, tracked);
        all.add(tracked);
    }

    /** The library's views and iterators are all inner classes. */
    private static boolean isView(Object object) {
        String name = object.getClass().getName();
        return (object instanceof Collection
                        || object instanceof Map
                        || object instanceof Map.Entry
                        || object instanceof Iterator)
                && name.startsWith("java.")
                && name.contains("$")
                && !name.contains("Immutable");
    }

    static Tracked track(Object object) {
        Tracked tracked = find(object);
        if (tracked == null) {
            tracked = new Tracked(object);
            remember(tracked);
            NEW.add(object);
            if (isView(object) && VIEWS.add(tracked) && VIEWS.size() > MAX_VIEWS) {
                VIEWS.remove();
            }
        }
        return tracked;
    }

    public static void touch(Object object) {
        if (Trace.isReporting && object != null && Trace.isMainThread()) {
            hasChangedThroughView |= isView(object);
            touch(object, -1);
        }
    }

    public static void touch(Object array, int index) {
        Tracked tracked = Trace.isReporting && array != null && Trace.isMainThread() ? find(array) : null;
        if (tracked != null && tracked.touched.size() <= MAX_ITEMS_SET) {
            if (tracked.touched.isEmpty()) {
                TOUCHED.add(tracked);
            }
            tracked.touched.add(index);
        }
    }

    static void addChanges(boolean comparesAll) {
        addNewObjects();
        if (comparesAll || hasChangedThroughView || --stepsUntilAll < 0) {
            compareAll();
        }
        for (Tracked tracked : TOUCHED) {
            compareTouched(tracked);
            tracked.touched.clear();
        }
        if (!TOUCHED.isEmpty()) {
            for (Tracked view : VIEWS.toArray(new Tracked[0])) {
                compare(view);
            }
        }
        TOUCHED.clear();
        addNewObjects();
    }

    private static void compareAll() {
        List<Tracked> earlier = all;
        all = new ArrayList<>();
        BY_HASH.clear();
        long items = 50;
        for (Tracked tracked : earlier) {
            if (tracked.get() != null) {
                remember(tracked);
                items += 10 + tracked.reported.items.size();
            }
        }
        for (int index = 0, count = all.size(); index < count; index++) {
            compare(all.get(index));
        }
        stepsUntilAll = items / ITEMS_PER_STEP;
        hasChangedThroughView = false;
    }

    static void addNewObjects() {
        for (Object object = NEW.poll(); object != null; object = NEW.poll()) {
            Tracked tracked = find(object);
            tracked.reported = new Contents(object);
            StringBuilder json = Trace.UPDATES.append("{\"object\":[").append(tracked.id);
            Values.quote(Values.nameOf(object.getClass()), json.append(','));
            write(object, tracked.reported, 0, json.append(','));
            json.append("]},");
            Trace.send(false);
        }
    }

    private static boolean isSame(Object reported, Object value) {
        return reported instanceof Tracked
                ? value != null && ((Tracked) reported).get() == value
                : Values.isSame(reported, value);
    }

    private static void compareTouched(Tracked tracked) {
        Object array = tracked.get();
        if (array == null || tracked.touched.size() > MAX_ITEMS_SET || tracked.touched.contains(-1)) {
            compare(tracked);
            return;
        }
        for (int index : tracked.touched) {
            if (index >= 0 && index < tracked.reported.items.size()) {
                setItem(tracked, index, Array.get(array, index));
            }
        }
    }

    private static void setItem(Tracked tracked, int index, Object item) {
        if (!isSame(tracked.reported.items.get(index), item)) {
            StringBuilder json = Trace.UPDATES.append("{\"item\":[").append(tracked.id);
            json.append(',').append(index).append(',');
            tracked.reported.items.set(index, Values.write(item, json));
            json.append("]},");
        }
    }

    private static void compare(Tracked tracked) {
        Object object = tracked.get();
        Contents old = tracked.reported;
        if (object == null || old == null) {
            return;
        }
        Contents now = new Contents(object);
        int kept = Math.min(old.items.size(), now.items.size());
        for (int index = 0, changes = 0; index < kept; index++) {
            boolean hasKey = now.keys == null || isSame(old.keys.get(index), now.keys.get(index));
            Object item = now.items.get(index);
            if (!hasKey || !isSame(old.items.get(index), item) && ++changes > MAX_ITEMS_SET) {
                kept = index;
            } else {
                setItem(tracked, index, item);
                now.items.set(index, old.items.get(index));
                if (now.keys != null) {
                    now.keys.set(index, old.keys.get(index));
                }
            }
        }
        boolean hasSameText = now.text == null || now.text.equals(old.text);
        if (kept < Math.max(old.items.size(), now.items.size()) || now.more != old.more || !hasSameText) {
            StringBuilder json = Trace.UPDATES.append("{\"tail\":[").append(tracked.id);
            write(object, now, kept, json.append(',').append(kept).append(','));
            json.append("]},");
            tracked.reported = now;
            Trace.send(false);
        }
    }

    /** Writes the items from an index on, and replaces them by what to compare with later. */
    private static void write(Object object, Contents contents, int from, StringBuilder json) {
        if (contents.text != null) {
            Values.write(contents.text, json);
            return;
        }
        List<Object> keys = contents.keys;
        if (keys != null) {
            Values.quote(Values.nameOf(object.getClass()), json.append("{\"kind\":"));
            json.append(",\"fields\":");
        }
        json.append('[');
        for (int index = from; index < contents.items.size(); index++) {
            if (keys != null) {
                keys.set(index, Values.write(keys.get(index), json.append('[')));
                json.append(',');
            }
            contents.items.set(index, Values.write(contents.items.get(index), json));
            json.append(keys == null ? "," : "],");
        }
        if (contents.more != 0) {
            String more = contents.more < 0 ? "unknown" : contents.more + " more";
            json.append(keys == null ? "" : "[{\"word\":\"…\"},");
            Values.tagged("word", keys == null ? "… " + more : more, json);
            json.append(keys == null ? "" : "]");
        } else if (contents.items.size() > from) {
            json.setLength(json.length() - 1);
        }
        json.append(keys == null ? "]" : "]}");
    }
}
