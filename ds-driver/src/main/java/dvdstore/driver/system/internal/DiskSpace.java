package dvdstore.driver.system.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.report.Text;
import dvdstore.report.io.internal.DiskFull;
import dvdstore.store.Problem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The disk space that results need, and waiting for it. */
public final class DiskSpace {
    private static final long FOR_THE_REPORT = 2_000_000;
    private static final long FOR_A_TARGETS_SECOND = 2_000;
    private static final long FOR_A_MONITORS_SECOND = 150;
    private static final long FOR_A_ROW_OF_METRICS = 2_500;
    private static final long MOST_ROWS_OF_METRICS = 100_000;
    private static final long POLL_MILLIS = 500;

    private DiskSpace() {}

    /** A run without a duration counts as ten minutes. */
    public static long bytes(RunPlan plan) {
        long seconds = plan.warmupSeconds() + (plan.seconds() > 0 ? plan.seconds() : 600L);
        long sources = 1L
                + plan.targets().size()
                + plan.settings().all(Setting.MONITOR).size();
        return FOR_THE_REPORT
                + seconds * (plan.targets().size() * FOR_A_TARGETS_SECOND + sources * FOR_A_MONITORS_SECOND)
                + Math.min(MOST_ROWS_OF_METRICS, seconds * sources) * FOR_A_ROW_OF_METRICS;
    }

    /** Says what is lacking, if the disk of this folder has fewer bytes free. The folder need not exist. */
    public static Optional<String> lack(Path folder, long bytes) throws IOException {
        File disk = nearestExisting(folder).toFile();
        // Some network shares report no size at all.
        return disk.getTotalSpace() == 0 || disk.getUsableSpace() >= bytes
                ? Optional.empty()
                : Optional.of("The results need about " + Text.count(bytes / 1e6) + " MB in " + folder
                        + ", and its disk has " + Text.count(disk.getUsableSpace() / 1e6) + " MB free.");
    }

    public static Path nearestExisting(Path folder) {
        Path whole = folder.toAbsolutePath();
        return Files.exists(whole) ? whole : nearestExisting(requireNonNull(whole.getParent()));
    }

    public static void require(Path folder, long bytes) throws IOException {
        lack(folder, bytes).ifPresent(what -> {
            throw Problem.failed(what, "Make room, or give --out a folder on another disk.");
        });
    }

    /** Between the runs of a night, a full disk is waited out. */
    public static void await(Path folder, long bytes, Consumer<String> notes, BooleanSupplier giveUp)
            throws IOException, InterruptedException {
        Optional<String> lack = lack(folder, bytes);
        if (lack.isEmpty()) {
            return;
        }
        notes.accept(lack.get() + " Waiting for room; Ctrl-C gives up.");
        try (Waiting waiting = new Waiting("room on the disk", notes)) {
            while (!giveUp.getAsBoolean() && lack(folder, bytes).isPresent()) {
                if (waiting.hasLasted(Waiting.LONGEST)) {
                    require(folder, bytes);
                }
                Thread.sleep(POLL_MILLIS);
            }
        }
    }

    /** Repeats a write while the disk is full. */
    public static <T> T retryWhenFull(Waiting.Work<T> write, Consumer<String> notes, BooleanSupplier giveUp)
            throws IOException, InterruptedException {
        try (Waiting waiting = new Waiting("the result to be written", notes)) {
            for (boolean first = true; ; first = false) {
                try {
                    return write.run();
                } catch (DiskFull full) {
                    if (giveUp.getAsBoolean() || waiting.hasLasted(Waiting.LONGEST)) {
                        throw full;
                    } else if (first) {
                        notes.accept(full.getMessage() + " Nothing is lost: waiting for room. Ctrl-C gives up.");
                    }
                    Thread.sleep(POLL_MILLIS);
                }
            }
        }
    }
}
