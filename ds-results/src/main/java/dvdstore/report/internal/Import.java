package dvdstore.report.internal;

import dvdstore.report.io.internal.JsonList;
import java.time.Instant;
import java.util.List;

/**
 * An entry of {@code imports.json}: a file of counters that was added to a result.
 *
 * @param samples the file's rows that reach into the run
 * @param from the time of the first of them, by the driver's clock
 * @param to that of the last
 * @param sources one for each machine in the file
 * @param counters how many of its columns were kept
 * @param clockOffsetSeconds how far the file's clock was ahead of the driver's
 */
public record Import(
        String file,
        int samples,
        Instant from,
        Instant to,
        List<String> sources,
        int counters,
        double clockOffsetSeconds,
        List<String> notes) {
    public static final JsonList<Import> FILE = new JsonList<>("imports.json", Import[].class);
}
