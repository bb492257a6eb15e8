package dvdstore.report.format.internal;

import static java.util.Comparator.comparingDouble;

import dvdstore.report.Csv;
import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import dvdstore.report.io.internal.AppendedFile;
import dvdstore.report.io.internal.CsvRows;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A row of {@code pauses.csv}: the driver's whole process stood still. Times are seconds since the measurement started. */
public record Pause(double start, double end) {
    public static final String FILE = "pauses.csv";

    public static void append(ResultFolder folder, List<Pause> pauses) throws IOException {
        StringBuilder lines = new StringBuilder();
        pauses.forEach(pause ->
                lines.append(Csv.line(List.of(Text.plain(pause.start), Text.plain(1_000 * pause.seconds())))));
        AppendedFile.append(folder.path().resolve(FILE), Csv.line(List.of("start", "millis")), lines);
    }

    /** None for a killed run, or one of a release that did not record them. */
    public static List<Pause> read(ResultFolder folder) throws IOException {
        List<Pause> pauses = new ArrayList<>();
        CsvRows.each(folder.path().resolve(FILE), row -> {
            double start = row.figure("start");
            pauses.add(new Pause(start, start + row.figure("millis") / 1_000));
        });
        return pauses;
    }

    /** Shards and drivers each have their own, and a second in which several stood still counts once. */
    public static List<Pause> joined(List<Pause> pauses) {
        Deque<Pause> apart = new ArrayDeque<>();
        for (Pause next : pauses.stream().sorted(comparingDouble(Pause::start)).toList()) {
            Pause last = !apart.isEmpty() && next.start < apart.getLast().end ? apart.removeLast() : next;
            apart.add(new Pause(last.start, Math.max(last.end, next.end)));
        }
        return List.copyOf(apart);
    }

    public Pause countedFrom(int zero) {
        return new Pause(start - zero, end - zero);
    }

    public double seconds() {
        return end - start;
    }
}
