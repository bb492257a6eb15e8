package dvdstore.report.importers.internal;

import static java.util.Comparator.comparing;

import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * When a run took place.
 *
 * @param start the time of second 0
 * @param seconds warm-up included
 */
public record RunSpan(ResultFolder folder, Instant start, Window seconds) {
    public static RunSpan of(ResultFolder folder) throws IOException {
        RunInfo info = folder.info();
        return new RunSpan(folder, info.start(), Timeline.read(folder, info).all());
    }

    /** From the first run's start to the last one's end. */
    static String describe(List<RunSpan> runs) {
        Instant from = Collections.min(runs, comparing(RunSpan::from)).from();
        Instant to = Collections.max(runs, comparing(RunSpan::to)).to();
        return (runs.size() == 1 ? "the run" : "the runs") + " from " + from + " to " + to;
    }

    Instant from() {
        return start.plusSeconds(seconds.from());
    }

    Instant to() {
        return start.plusSeconds(seconds.to());
    }

    double elapsed(Instant time) {
        return SavedTime.secondsBetween(start, time);
    }

    /** The run's seconds between two times, each rounded to the nearest. */
    Window between(Instant from, Instant to) {
        return new Window(clamp(from), clamp(to));
    }

    /** An import replaces metrics.csv, which would lose what a run adds to it meanwhile. */
    void requireEnded() throws IOException {
        Instant written =
                Files.getLastModifiedTime(folder.path().resolve("timeline.csv")).toInstant();
        if (folder.info().ending() == null && written.isAfter(Instant.now().minus(Duration.ofSeconds(5)))) {
            throw new ResultException("The run in " + folder.path() + " is still going.", "Import once it has ended.");
        }
    }

    private int clamp(Instant time) {
        return (int) Math.max(seconds.from(), Math.min(seconds.to(), Math.round(elapsed(time))));
    }
}
