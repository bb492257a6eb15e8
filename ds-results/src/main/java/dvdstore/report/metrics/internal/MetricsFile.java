package dvdstore.report.metrics.internal;

import dvdstore.report.Csv;
import dvdstore.report.ResultFolder;
import dvdstore.report.Window;
import dvdstore.report.internal.Import;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.io.internal.AppendedFile;
import dvdstore.report.io.internal.CsvRows;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;

/** Appends to a {@code metrics.csv}, and reads and copies one as a stream. */
public final class MetricsFile implements Consumer<MetricRow>, AutoCloseable {
    public static final String NAME = "metrics.csv";

    private static final List<String> COLUMNS =
            List.of("time", "elapsed", "seconds", "source", "name", "instance", "unit", "value", "file");
    private static final MathContext DIGITS = new MathContext(6);

    private final Writer out;
    private final Instant start;
    private final Map<String, String> cells = new HashMap<>();

    /** @param start the time of second 0 */
    public MetricsFile(Path file, Instant start) throws IOException {
        this(Files.newBufferedWriter(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND), start);
        out.write(Files.size(file) == 0 ? Csv.line(COLUMNS) : "");
    }

    private MetricsFile(Writer out, Instant start) {
        this.out = out;
        this.start = start;
    }

    public static void append(ResultFolder folder, Instant start, Collection<MetricRow> rows) throws IOException {
        if (!rows.isEmpty()) {
            StringWriter lines = new StringWriter();
            rows.forEach(new MetricsFile(lines, start));
            AppendedFile.append(folder.path().resolve(NAME), Csv.line(COLUMNS), lines.getBuffer());
        }
    }

    @Override
    public void accept(MetricRow row) {
        Metric metric = row.metric();
        String time = start.plusSeconds(row.elapsed()) + "," + row.elapsed() + "," + row.seconds();
        String series =
                String.join(",", cell(row.source()), cell(metric.name()), cell(metric.instance()), cell(metric.unit()));
        String value = new BigDecimal(row.value(), DIGITS).stripTrailingZeros().toPlainString();
        Uncheck.run(() -> out.write(String.join(",", time, series, value, cell(row.file())) + "\n"));
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    public static void read(Path file, Consumer<MetricRow> rows) throws IOException {
        CsvRows.each(file, MetricsFile::requireOwnColumns, row -> {
            Metric metric = new Metric(text(row, "name"), text(row, "instance"), text(row, "unit"));
            rows.accept(new MetricRow(
                    row.integer("elapsed"),
                    row.integer("seconds"),
                    text(row, "source"),
                    metric,
                    row.figure("value"),
                    text(row, "file")));
        });
    }

    /** A run appends rows in this order, and an import would drop any other column. */
    private static void requireOwnColumns(List<String> header) {
        if (!header.isEmpty() && !header.equals(COLUMNS)) {
            throw new IllegalArgumentException("its columns are not " + String.join(", ", COLUMNS));
        }
    }

    /**
     * Copies the series, monitors and imports into a new result. Of a source that several folders have, the first is kept.
     *
     * @param kept the seconds to copy
     * @param zero the second that becomes second 0, which is at {@code start}
     */
    public static void copy(List<ResultFolder> from, Window kept, int zero, ResultFolder to, Instant start)
            throws IOException {
        Map<String, MonitorInfo> monitors = new LinkedHashMap<>();
        Map<String, ResultFolder> owners = new HashMap<>();
        Set<Import> imports = new LinkedHashSet<>();
        try (MetricsFile copy = new MetricsFile(to.path().resolve(NAME), start)) {
            for (ResultFolder folder : from) {
                MonitorInfo.FILE.read(folder).forEach(monitor -> monitors.putIfAbsent(monitor.name(), monitor));
                imports.addAll(Import.FILE.read(folder));
                read(folder.path().resolve(NAME), row -> {
                    int first = Math.max(row.elapsed(), kept.from());
                    int seconds = Math.min(row.elapsed() + row.seconds(), kept.to()) - first;
                    if (seconds > 0 && folder.equals(owners.computeIfAbsent(row.source(), source -> folder))) {
                        copy.accept(new MetricRow(
                                first - zero, seconds, row.source(), row.metric(), row.value(), row.file()));
                    }
                });
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        MonitorInfo.FILE.save(to, List.copyOf(monitors.values()));
        Import.FILE.save(to, List.copyOf(imports));
    }

    /** A name that starts with an apostrophe gets a second one, so that reading can always take one off. */
    private String cell(String text) {
        Function<String, String> quoted = key -> Csv.line(List.of(key.startsWith("'") ? "'" + key : Csv.text(key)))
                .replaceFirst("\\R\\z", "");
        return text.isEmpty() ? "" : cells.computeIfAbsent(text, quoted);
    }

    private static String text(CsvRows row, String column) {
        String cell = row.cell(column);
        return cell.startsWith("'") ? cell.substring(1) : cell;
    }
}
