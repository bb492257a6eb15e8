package dvdstore.report.io.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.function.IORunnable;

/** Windows refuses to rename or replace a file that is open, and virus scanners and indexers open every new one briefly. */
public final class Renames {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration PAUSE = Duration.ofMillis(20);

    private Renames() {}

    /** Like {@link Files#move}, but on Windows it waits for other programs to let go. */
    public static void move(Path from, Path to, CopyOption... options) throws IOException {
        if (File.separatorChar == '\\') {
            patiently(() -> Files.move(from, to, options), PATIENCE);
        } else {
            Files.move(from, to, options);
        }
    }

    static void patiently(IORunnable rename, Duration patience) throws IOException {
        for (long start = System.nanoTime(); ; LockSupport.parkNanos(PAUSE.toNanos())) {
            try {
                rename.run();
                return;
            } catch (FileSystemException e) {
                // A sharing violation has no class of its own.
                if (!(e instanceof AccessDeniedException) && e.getClass() != FileSystemException.class) {
                    throw e;
                }
                if (System.nanoTime() - start >= patience.toNanos()) {
                    throw new IOException(
                            e.getMessage() + " (another program, such as a spreadsheet, may have it open)", e);
                }
            }
        }
    }
}
