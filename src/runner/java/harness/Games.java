package steplab;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Plays many games in one JVM. Each has its own thread, and its own copy of the classes. */
final class Games {
    static final String LOADER_NAME = "student";

    private static final Semaphore GAME_ENDED = new Semaphore(0);
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    private static boolean isServing;

    private Games() {}

    static void serve(String[] names) throws IOException, InterruptedException {
        isServing = true;
        for (String setup = Harness.answer(); setup != null; setup = Harness.answer()) {
            new Game(setup, names).start();
            GAME_ENDED.acquire();
            Harness.report("\"over\"");
        }
    }

    /** Never returns. It cannot throw an exception instead, because the program might catch it. */
    static void end(int code) {
        if (!isServing) {
            System.exit(code);
        }
        GAME_ENDED.release();
        while (true) {
            LockSupport.park();
        }
    }

    private static final class Game extends Thread {
        private final String setup;
        private final String[] names;

        Game(String setup, String[] names) {
            this.setup = setup;
            this.names = names;
            setDaemon(true);
        }

        @Override
        public void run() {
            Harness.play(setup, names, new Loader());
            GAME_ENDED.release();
        }
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(LOADER_NAME, Games.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            Class<?> known = findLoadedClass(name);
            if (known != null) {
                return known;
            }
            if (!CLASS_FILES.containsKey(name)) {
                CLASS_FILES.put(name, studentsClassFile(name));
            }
            byte[] bytes = CLASS_FILES.get(name);
            return bytes == null
                    ? super.loadClass(name, resolves)
                    : defineClass(name, bytes, 0, bytes.length);
        }

        private static byte[] studentsClassFile(String name) throws ClassNotFoundException {
            File file = new File("../build/" + name.replace('.', '/') + ".class");
            try {
                boolean isStudents = !name.startsWith("steplab.") && file.isFile();
                return isStudents ? Files.readAllBytes(file.toPath()) : null;
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }
}
