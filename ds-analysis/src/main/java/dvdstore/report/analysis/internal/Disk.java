package dvdstore.report.analysis.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.report.Window;
import dvdstore.report.internal.DiskUse;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.Metrics;
import dvdstore.report.metrics.internal.Series;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The series of one disk or file, whichever tool counted them.
 *
 * @param object what esxtop or Performance Monitor calls this kind of disk; empty if the run read it itself
 */
public record Disk(Metrics metrics, String source, String object, String name, Map<Part, Metric> parts) {
    private static final double MIB = 1 << 20;

    /** Latencies come as a mean for each operation from imports, and as time in a second from our own monitors. */
    enum Part {
        READS(Metric.READS.name(), "Reads/sec", "Disk Reads/sec"),
        WRITES(Metric.WRITES.name(), "Writes/sec", "Disk Writes/sec"),
        FLUSHES(Metric.FLUSHES.name()),
        BYTES_READ(Metric.BYTES_READ.name(), "MBytes Read/sec", "Disk Read Bytes/sec"),
        BYTES_WRITTEN(Metric.BYTES_WRITTEN.name(), "MBytes Written/sec", "Disk Write Bytes/sec"),
        READ_TIME(Metric.READ_TIME.name()),
        WRITE_TIME(Metric.WRITE_TIME.name()),
        FLUSH_TIME(Metric.FLUSH_TIME.name()),
        READ_LATENCY("Average MilliSec/Read", "Average Guest MilliSec/Read", "Avg. Disk sec/Read"),
        WRITE_LATENCY("Average MilliSec/Write", "Average Guest MilliSec/Write", "Avg. Disk sec/Write");

        private final String names;

        Part(String... names) {
            this.names = ("\\" + String.join("\\", names) + "\\").toLowerCase(Locale.ROOT);
        }
    }

    public static List<Disk> all(Metrics metrics) {
        Map<List<String>, Disk> disks = new LinkedHashMap<>();
        for (String source : metrics.sources()) {
            for (Metric metric : metrics.of(source)) {
                String object = object(metric).replace("\\", "");
                Disk empty = new Disk(metrics, source, object, metric.instance(), new EnumMap<>(Part.class));
                partOf(metric)
                        .forEach(part -> disks.computeIfAbsent(List.of(source, object, metric.instance()), key -> empty)
                                .parts
                                .put(part, metric));
            }
        }
        return List.copyOf(disks.values());
    }

    /** Whether {@code disks[]} tells of this metric. */
    public static boolean covers(Metric metric) {
        return partOf(metric).findAny().isPresent();
    }

    public DiskUse in(Window window) {
        double reads = mean(Part.READS, window);
        double writes = mean(Part.WRITES, window);
        return new DiskUse(
                source,
                name,
                metrics.monitor(source)
                        .map(monitor -> monitor.scopes().get(name))
                        .orElse(""),
                reads + writes,
                reads,
                writes,
                100 * reads / (reads + writes),
                mean(Part.BYTES_READ, window),
                mean(Part.BYTES_WRITTEN, window),
                latency(Part.READS, Part.READ_TIME, Part.READ_LATENCY, window),
                latency(Part.WRITES, Part.WRITE_TIME, Part.WRITE_LATENCY, window),
                mean(Part.FLUSHES, window),
                ratio(mean(Part.FLUSH_TIME, window), mean(Part.FLUSHES, window)));
    }

    /** Each operation weighs the same, so an idle second's latency of 0 does not lower the mean. */
    private double latency(Part count, Part time, Part latency, Window window) {
        if (!parts.containsKey(latency)) {
            return ratio(mean(time, window), mean(count, window));
        }
        Series means = series(latency);
        if (!parts.containsKey(count)) {
            return DoubleStream.of(means.values(window))
                    .filter(millis -> millis > 0)
                    .average()
                    .orElse(Double.NaN);
        }
        Series counts = series(count);
        List<Window> windows = List.of(window);
        double total = means.weightedSum(windows, seconds -> counts.sum(List.of(seconds)));
        return means.seconds(windows) == 0 ? Double.NaN : ratio(total, counts.sum(windows));
    }

    private double mean(Part part, Window window) {
        Metric metric = parts.get(part);
        return metric == null
                ? Double.NaN
                : series(part).mean(List.of(window)) * (metric.unit().equals("MiB/s") ? MIB : 1);
    }

    private Series series(Part part) {
        return metrics.series(source, requireNonNull(parts.get(part)));
    }

    private static double ratio(double amount, double count) {
        return count > 0 ? amount / count : Double.NaN;
    }

    /** An imported metric's name is its object and its counter, with a backslash between them. */
    private static String object(Metric metric) {
        return metric.name().substring(0, metric.name().indexOf('\\') + 1);
    }

    private static Stream<Part> partOf(Metric metric) {
        String object = object(metric);
        String counter = "\\" + metric.name().substring(object.length()) + "\\";
        return object.isEmpty() || object.toLowerCase(Locale.ROOT).contains("disk")
                ? Stream.of(Part.values()).filter(part -> part.names.contains(counter.toLowerCase(Locale.ROOT)))
                : Stream.empty();
    }
}
