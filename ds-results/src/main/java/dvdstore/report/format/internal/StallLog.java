package dvdstore.report.format.internal;

import dvdstore.report.Csv;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Text;
import dvdstore.report.internal.Stall;
import dvdstore.report.io.internal.AppendedFile;
import dvdstore.report.io.internal.CsvRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** {@code stalls.csv}. A stall that is still going on is written again each second, so that a killed run keeps it. */
public final class StallLog {
    private static final String FILE = "stalls.csv";
    private static final List<String> COLUMNS = List.of("time", "start", "target", "millis", "last_success");
    private static final Comparator<Stall> BY_START =
            Comparator.comparingDouble(Stall::start).thenComparingInt(Stall::target);

    private StallLog() {}

    public static void append(ResultFolder folder, RunInfo info, Collection<Stall> stalls) throws IOException {
        Path file = folder.path().resolve(FILE);
        StringBuilder lines = new StringBuilder();
        for (Stall stall : stalls) {
            lines.append(Csv.line(List.of(
                    info.start().plusMillis(Math.round(stall.start() * 1_000)).toString(),
                    Text.plain(stall.start()),
                    Csv.text(info.targets().get(stall.target()).name()),
                    Text.plain(stall.millis()),
                    Text.plain(stall.lastSuccess()))));
        }
        AppendedFile.append(file, Csv.line(COLUMNS), lines);
    }

    /** In order of their start. Empty for a result of a release that did not record stalls. */
    public static Optional<List<Stall>> read(ResultFolder folder, RunInfo info) throws IOException {
        Path file = folder.path().resolve(FILE);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        List<String> names =
                info.targets().stream().map(target -> Csv.text(target.name())).toList();
        Map<Stall, Stall> longest = new TreeMap<>(BY_START);
        CsvRows.each(file, row -> {
            int target = names.indexOf(row.text("target"));
            if (target < 0) {
                throw new IllegalArgumentException("the run has no target " + row.text("target"));
            }
            double start = row.figure("start");
            Stall stall = new Stall(target, row.figure("last_success"), start, start + row.figure("millis") / 1_000);
            longest.merge(stall, stall, (earlier, later) -> later.end() >= earlier.end() ? later : earlier);
        });
        return Optional.of(List.copyOf(longest.values()));
    }
}
