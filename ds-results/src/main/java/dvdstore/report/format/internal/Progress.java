package dvdstore.report.format.internal;

import dvdstore.report.Json;
import dvdstore.report.ResultFolder;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.io.internal.FolderLock;
import dvdstore.report.io.internal.JsonFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code progress.json}: where an unfinished sweep is, or why it stopped. Whether it still lives only its lock can tell.
 *
 * @param run the one that it is at; null before the first
 * @param stop null while it runs, and if it was killed
 */
public record Progress(@Nullable Current run, @Nullable Stop stop) {
    public static final String FILE = "progress.json";
    public static final Progress NONE = new Progress(null, null);

    /**
     * @param name of its folder
     * @param isGuess whether the total is one, as in a search
     * @param seconds that it is expected to take from {@code since}, with its reset and commands
     * @param laterSeconds the same for all runs after it
     */
    public record Current(
            String name, int number, int total, boolean isGuess, Instant since, long seconds, long laterSeconds) {}

    /** @param error null for Ctrl-C or SIGTERM */
    public record Stop(Instant time, @Nullable String error) {}

    public static Progress read(ResultFolder folder) throws IOException {
        return JsonFiles.read(folder, FILE, Progress.class).orElse(NONE);
    }

    public void save(ResultFolder folder) throws IOException {
        if (equals(NONE)) {
            Files.deleteIfExists(folder.path().resolve(FILE));
        } else {
            folder.replace(FILE, Json.pretty(this));
        }
    }

    /** Of a run or sweep. Empty on a file system that has no locks. */
    public static Optional<Boolean> isRunning(Path folder) {
        try {
            return Optional.of(FolderLock.isLive(folder));
        } catch (IOException cannotTell) {
            return Optional.empty();
        }
    }

    /** What stands in place of the answer of a sweep that no longer runs. A release wrote no such file, and left no reason. */
    public Finding stopped(long runs, Path folder) {
        String how = stop == null ? (run == null ? null : "killed") : stop.error == null ? "interrupt" : "error";
        return Kind.SWEEP_INCOMPLETE
                .of(runs, folder.toString())
                .with("stop", how)
                .with("error", stop == null ? null : stop.error)
                .with("lastRun", run == null ? null : run.name);
    }
}
