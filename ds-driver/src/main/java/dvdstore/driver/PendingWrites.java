package dvdstore.driver;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.io.internal.DiskFull;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * A run's writes to its folder. One that fails is kept, with all that follow it to the same file, and is tried again: a
 * full disk, or a file that a spreadsheet has locked, must not cost the night. Thread-safe.
 */
final class PendingWrites {

    private final Consumer<String> notes;
    private final Map<String, Deque<IORunnable>> byFile = new LinkedHashMap<>();
    private final List<Finding> warnings = new ArrayList<>();
    private @Nullable IOException firstFailure;
    private long failingSince;

    PendingWrites(Consumer<String> notes) {
        this.notes = notes;
    }

    /** @param write does all or nothing */
    synchronized void add(String file, IORunnable write) {
        Deque<IORunnable> waiting = byFile.computeIfAbsent(file, key -> new ArrayDeque<>());
        waiting.add(write);
        if (waiting.size() == 1) {
            drain(waiting);
        }
    }

    /** Gives what still fails. A full disk comes first, since that can be waited out. */
    synchronized Optional<IOException> retry() {
        List<IOException> failures = byFile.values().stream()
                .flatMap(waiting -> drain(waiting).stream())
                .toList();
        if (failures.isEmpty() && firstFailure != null) {
            warnings.add(Kind.WRITTEN_LATE.of(
                    firstFailure.getMessage(), firstFailure instanceof DiskFull, behind().toSeconds()));
            notes.accept("Writing again; nothing was lost.");
            firstFailure = null;
        }
        return failures.stream().min(Comparator.comparing(failure -> !(failure instanceof DiskFull)));
    }

    /** For how long something has been waiting. */
    synchronized Duration behind() {
        return firstFailure == null ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - failingSince);
    }

    synchronized boolean isWaiting(String file) {
        return !byFile.getOrDefault(file, new ArrayDeque<>()).isEmpty();
    }

    /** Forgets what waits for this file, and says so in the result. */
    synchronized void giveUp(String file) {
        if (isWaiting(file)) {
            byFile.remove(file);
            warnings.add(Kind.FILE_GIVEN_UP.of(
                    file, firstFailure == null ? null : firstFailure.getMessage(), firstFailure instanceof DiskFull));
            firstFailure = byFile.values().stream().allMatch(Deque::isEmpty) ? null : firstFailure;
        }
    }

    synchronized List<String> files() {
        return List.copyOf(byFile.keySet());
    }

    synchronized List<Finding> warnings() {
        return List.copyOf(warnings);
    }

    private Optional<IOException> drain(Deque<IORunnable> waiting) {
        try {
            for (; !waiting.isEmpty(); waiting.remove()) {
                waiting.element().run();
            }
            return Optional.empty();
        } catch (IOException e) {
            if (firstFailure == null) {
                firstFailure = e;
                failingSince = System.nanoTime();
                notes.accept(describe(e) + " The run goes on, and keeps its figures in memory until it can write.");
            }
            return Optional.of(e);
        }
    }

    private static String describe(IOException failure) {
        return failure instanceof DiskFull
                ? String.valueOf(failure.getMessage())
                : "A file could not be written for a time: " + failure.getMessage() + ".";
    }
}
