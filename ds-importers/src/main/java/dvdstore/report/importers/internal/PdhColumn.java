package dvdstore.report.importers.internal;

import dvdstore.report.metrics.internal.Metric;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column of a PDH-CSV file, whose header cell is {@code \\HOST\Object(instance)\Counter}.
 *
 * @param host empty if the cell has none; likewise the instance
 */
record PdhColumn(int index, String host, String object, String instance, String counter) {
    private static final Pattern PATH =
            Pattern.compile("(?:\\\\\\\\([^\\\\]+))?\\\\?([^\\\\(]+)(?:\\((.*)\\))?\\\\([^\\\\]+)");
    private static final Pattern IN_SECONDS = Pattern.compile("(?i)Avg\\. Disk sec/.*");

    /** A counter has no unit but what its name says. The first that fits is taken. */
    private static final List<Map.Entry<Pattern, String>> UNITS = List.of(
            unit(".*%.*|.*hit ratio", "%"),
            unit(".*MilliSec.*|.*\\(ms\\).*|.* ms\\b.*|" + IN_SECONDS.pattern(), "ms"),
            unit(".*MBytes.*/sec", "MiB/s"),
            unit(".*MBytes.*", "MiB"),
            unit(".*MBits.*/sec", "Mbit/s"),
            unit(".*\\(KB\\).*|.*KBytes.*", "KiB"),
            unit(".*Bytes.*/sec", "B/s"),
            unit(".*Bytes.*", "B"),
            unit(".*/sec(ond)?", "/s"),
            unit("Page life expectancy", "s"),
            unit(".*MHz.*", "MHz"),
            unit(".*Watts.*", "W"));

    static Optional<PdhColumn> parse(int index, String cell) {
        Matcher path = PATH.matcher(cell.strip());
        // Fifty thousand columns share a few hundred names.
        return path.matches()
                ? Optional.of(new PdhColumn(
                        index,
                        path.group(1) == null ? "" : path.group(1).intern(),
                        path.group(2).strip().intern(),
                        path.group(3) == null ? "" : path.group(3),
                        path.group(4).intern()))
                : Optional.empty();
    }

    String path() {
        return (host.isEmpty() ? "" : "\\\\" + host) + "\\" + object + (instance.isEmpty() ? "" : "(" + instance + ")")
                + "\\" + counter;
    }

    String source() {
        return ("imported " + host).strip();
    }

    Metric metric() {
        Stream<String> units = UNITS.stream()
                .filter(unit -> unit.getKey().matcher(counter).matches())
                .map(Map.Entry::getValue);
        return new Metric(object + "\\" + counter, instance, units.findFirst().orElse(""));
    }

    /** From the file's values to the metric's unit. */
    double factor() {
        return IN_SECONDS.matcher(counter).matches() ? 1_000 : 1;
    }

    private static Map.Entry<Pattern, String> unit(String counters, String unit) {
        return Map.entry(Pattern.compile(counters, Pattern.CASE_INSENSITIVE), unit);
    }
}
