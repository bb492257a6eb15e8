package dvdstore.system.support;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.util.FileSystemUtils;

/** Files of this test run, which go when it ends. */
public final class Scratch {
    public static final Path ROOT = create();

    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final Deque<AutoCloseable> RUNNING = new ConcurrentLinkedDeque<>();

    private Scratch() {}

    /** A name that is not in use yet. */
    public static Path path(String kind) {
        return ROOT.resolve(kind + "-" + COUNT.incrementAndGet());
    }

    public static <T extends AutoCloseable> T closeAtExit(T shared) {
        RUNNING.push(shared);
        return shared;
    }

    private static Path create() {
        try {
            Path root = Files.createTempDirectory(
                    Path.of(requireNonNullElse(System.getenv("DS_TEST_SCRATCH"), System.getProperty("java.io.tmpdir"))),
                    "ds-test");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                try {
                    for (AutoCloseable shared : RUNNING) {
                        shared.close();
                    }
                    FileSystemUtils.deleteRecursively(root);
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            }));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
