package dvdstore.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MappingIterator;

/** {@code resources.csv}: what the monitors read. A second without a row is a gap. */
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
            double bytesWritten) {}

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

    public static void append(ResultFolder folder, Instant start, Collection<Sample> samples) throws IOException {
        if (samples.isEmpty()) {
            return;
        }
        StringBuilder lines = new StringBuilder(Files.exists(folder.resources()) ? "" : Csv.line(COLUMNS));
        for (Sample s : samples) {
            Stream<String> place = Stream.of(
                    start.plusSeconds(s.elapsed).toString(), Integer.toString(s.elapsed), Csv.text(s.source), s.kind);
            Stream<String> figures = DoubleStream.of(
                            s.cpuPercent, s.cpuMillis, s.reads, s.writes, s.bytesRead, s.bytesWritten)
                    .mapToObj(Text::plain);
            lines.append(Csv.line(Stream.concat(place, figures).toList()));
        }
        Files.writeString(folder.resources(), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    static Resources read(ResultFolder folder) throws IOException {
        Resources resources = new Resources();
        if (!Files.exists(folder.resources())) {
            return resources;
        }
        try (MappingIterator<Map<String, String>> rows = Csv.rows(folder.resources())) {
            while (rows.hasNextValue()) {
                Map<String, String> row = rows.nextValue();
                double[] f = COLUMNS.stream()
                        .skip(4)
                        .map(column -> Csv.cell(row, column))
                        .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
                        .toArray();
                resources.add(new Sample(
                        Integer.parseInt(Csv.cell(row, "elapsed")),
                        Csv.cell(row, "source"),
                        Csv.cell(row, "kind"),
                        f[0],
                        f[1],
                        f[2],
                        f[3],
                        f[4],
                        f[5]));
            }
        } catch (JacksonException | IllegalArgumentException e) {
            throw new ResultException(folder.resources(), e);
        }
        return resources;
    }

    void add(Sample sample) {
        bySource.computeIfAbsent(sample.source, source -> new TreeMap<>()).putIfAbsent(sample.elapsed, sample);
    }

    public Set<String> sources() {
        return bySource.keySet();
    }

    Collection<Sample> samples(String source, Window window) {
        return requireNonNull(bySource.get(source))
                .subMap(window.from(), window.from() + window.length())
                .values();
    }

    public double mean(String source, Window window, ToDoubleFunction<Sample> figure) {
        return samples(source, window).stream()
                .mapToDouble(figure)
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN);
    }

    /** @param hasAllOrders false for a shard, which sees a machine's whole CPU and only its share of the orders */
    List<Use> use(Window window, Timeline timeline, boolean hasAllOrders) {
        return bySource.entrySet().stream()
                .map(entry -> {
                    String source = entry.getKey();
                    String kind = entry.getValue().firstEntry().getValue().kind;
                    double reads = mean(source, window, Sample::reads);
                    double writes = mean(source, window, Sample::writes);
                    // Only the orders of the covered seconds count, or a gap would make each order look cheap.
                    List<Sample> withCpu = samples(source, window).stream()
                            .filter(sample -> Double.isFinite(sample.cpuMillis))
                            .toList();
                    double cpuPerOrder =
                            withCpu.stream().mapToDouble(Sample::cpuMillis).sum()
                                    / withCpu.stream()
                                            .mapToLong(sample -> timeline.orders(sample.elapsed))
                                            .sum();
                    return new Use(
                            source,
                            kind,
                            samples(source, window).size(),
                            mean(source, window, Sample::cpuPercent),
                            hasAllOrders || kind.equals(DRIVER) ? cpuPerOrder : Double.NaN,
                            reads + writes,
                            reads,
                            writes,
                            100 * reads / (reads + writes),
                            mean(source, window, Sample::bytesRead),
                            mean(source, window, Sample::bytesWritten));
                })
                .toList();
    }

    /** Of all monitored hosts together; without any, of a lone database. Several may each be counting the same server. */
    static double cpuMillisPerOrder(List<Use> uses) {
        List<Use> databases =
                uses.stream().filter(use -> use.kind.equals(DATABASE)).toList();
        return uses.stream()
                .filter(use -> use.kind.equals(HOST))
                .mapToDouble(Use::cpuMillisPerOrder)
                .reduce(Double::sum)
                .orElse(databases.size() == 1 ? databases.get(0).cpuMillisPerOrder : Double.NaN);
    }

    /** Of the busiest host. */
    static double cpuPercent(List<Use> uses) {
        return uses.stream()
                .filter(use -> use.kind.equals(HOST))
                .mapToDouble(Use::cpuPercent)
                .filter(Double::isFinite)
                .max()
                .orElse(Double.NaN);
    }
}
