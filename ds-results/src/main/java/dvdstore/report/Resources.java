package dvdstore.report;

import static java.lang.Double.NaN;
import static java.util.Objects.requireNonNull;

import dvdstore.report.io.internal.AppendedFile;
import dvdstore.report.io.internal.CsvRows;
import dvdstore.report.metrics.internal.MetricsFile;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** {@code resources.csv}: what the monitors read. A second without a row, or without figures, is a gap. */
public final class Resources {
    public static final String HOST = "host";
    public static final String DATABASE = "database";
    public static final String DRIVER = "driver";

    private static final List<String> COLUMNS = List.of(
            "time",
            "elapsed",
            "source",
            "kind",
            "cpu_percent",
            "cpu_ms",
            "reads",
            "writes",
            "bytes_read",
            "bytes_written");

    /** What one source used in one second. */
    public record Sample(
            int elapsed,
            String source,
            String kind,
            double cpuPercent,
            double cpuMillis,
            double reads,
            double writes,
            double bytesRead,
            double bytesWritten) {
        /** Says that a machine was to be monitored, so that totals miss it if it never answers. */
        public static Sample withoutFigures(int elapsed, String source, String kind) {
            return new Sample(elapsed, source, kind, NaN, NaN, NaN, NaN, NaN, NaN);
        }

        private boolean hasFigures() {
            return DoubleStream.of(cpuPercent, cpuMillis, reads, writes, bytesRead, bytesWritten)
                    .anyMatch(Double::isFinite);
        }

        public Sample countedFrom(int zero) {
            return new Sample(
                    elapsed - zero, source, kind, cpuPercent, cpuMillis, reads, writes, bytesRead, bytesWritten);
        }
    }

    /** A source's means over the seconds that it covered. */
    public record Use(
            String source,
            String kind,
            int coveredSeconds,
            double cpuPercent,
            double cpuMillisPerOrder,
            double iops,
            double readIops,
            double writeIops,
            double readPercent,
            double readBytesPerSecond,
            double writeBytesPerSecond) {}

    private final Map<String, NavigableMap<Integer, Sample>> bySource = new LinkedHashMap<>();
    private final Map<String, String> kinds = new HashMap<>();

    public static void append(ResultFolder folder, Instant start, Collection<Sample> samples) throws IOException {
        if (samples.isEmpty()) {
            return;
        }
        StringBuilder lines = new StringBuilder();
        for (Sample s : samples) {
            Stream<String> place = Stream.of(
                    start.plusSeconds(s.elapsed).toString(), Integer.toString(s.elapsed), Csv.text(s.source), s.kind);
            Stream<String> figures = DoubleStream.of(
                            s.cpuPercent, s.cpuMillis, s.reads, s.writes, s.bytesRead, s.bytesWritten)
                    .mapToObj(Text::plain);
            lines.append(Csv.line(Stream.concat(place, figures).toList()));
        }
        AppendedFile.append(folder.resources(), Csv.line(COLUMNS), lines);
    }

    public static Resources read(ResultFolder folder) throws IOException {
        Resources resources = new Resources();
        double[] f = new double[COLUMNS.size() - 4];
        CsvRows.each(folder.resources(), row -> {
            Arrays.setAll(f, n -> row.text(COLUMNS.get(4 + n)).isEmpty() ? NaN : row.figure(COLUMNS.get(4 + n)));
            int elapsed = row.integer("elapsed");
            resources.add(
                    new Sample(elapsed, row.text("source"), row.text("kind"), f[0], f[1], f[2], f[3], f[4], f[5]));
        });
        return resources;
    }

    void add(Sample sample) {
        kinds.putIfAbsent(sample.source, sample.kind);
        NavigableMap<Integer, Sample> known = bySource.computeIfAbsent(sample.source, source -> new TreeMap<>());
        if (sample.hasFigures()) {
            known.putIfAbsent(sample.elapsed, sample);
        }
    }

    public Set<String> sources() {
        return bySource.keySet();
    }

    public Collection<Sample> samples(String source, Window window) {
        return requireNonNull(bySource.get(source))
                .subMap(window.from(), window.from() + window.length())
                .values();
    }

    public double mean(String source, Window window, ToDoubleFunction<Sample> figure) {
        return samples(source, window).stream()
                .mapToDouble(figure)
                .filter(Double::isFinite)
                .average()
                .orElse(NaN);
    }

    public String kind(String source) {
        return requireNonNull(kinds.get(source));
    }

    /**
     * Copies the monitors' readings into a new result. Of a source that several folders have, the first is kept.
     *
     * @param kept the seconds to copy
     * @param zero the second that becomes second 0, which is at {@code start}
     */
    public static void copy(List<ResultFolder> from, Window kept, int zero, ResultFolder to, Instant start)
            throws IOException {
        MetricsFile.copy(from, kept, zero, to, start);
        Resources all = new Resources();
        for (ResultFolder folder : from) {
            Resources own = read(folder);
            for (String source : own.sources()) {
                all.add(Sample.withoutFigures(kept.from(), source, own.kind(source)));
                own.samples(source, kept).forEach(all::add);
            }
        }
        for (String source : all.sources()) {
            Collection<Sample> samples = all.samples(source, kept);
            Stream<Sample> copied = samples.isEmpty()
                    ? Stream.of(Sample.withoutFigures(kept.from(), source, all.kind(source)))
                    : samples.stream();
            append(to, start, copied.map(sample -> sample.countedFrom(zero)).toList());
        }
    }
}
