package dvdstore.report.analysis.internal;

import dvdstore.report.Resources;
import dvdstore.report.Window;
import dvdstore.report.internal.DiskUse;
import dvdstore.report.internal.MetricChange;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.Metrics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * Which waits, disks and other series changed during an event. Among hundreds of series some always differ by chance, so
 * a change must be large, matter in its unit, and stand out from how the series varied before.
 */
record EventChanges(Metrics metrics, List<Disk> disks, Window before, Window during) {
    private static final int MOST = 30;
    private static final int BLOCKS = 6;
    private static final double LEAST_SHARE = 0.25;
    private static final double DEVIATIONS = 5;
    private static final Map<String, Double> LEAST_BY_UNIT = Map.of(
            "sessions", 0.5, "%", 5.0, "/s", 20.0, "ms", 0.5, "MB/s", 1.0, "MiB/s", 1.0, "Mbit/s", 8.0, "calls", 1.0);

    private record DiskFigure(String name, String unit, ToDoubleFunction<DiskUse> value) {}

    private static final List<DiskFigure> DISK_FIGURES = List.of(
            new DiskFigure("reads", "/s", DiskUse::readIops),
            new DiskFigure("writes", "/s", DiskUse::writeIops),
            new DiskFigure("read", "MB/s", use -> use.readBytesPerSecond() / 1e6),
            new DiskFigure("written", "MB/s", use -> use.writeBytesPerSecond() / 1e6),
            new DiskFigure("read latency", "ms", DiskUse::readMillis),
            new DiskFigure("write latency", "ms", DiskUse::writeMillis),
            new DiskFigure("flush latency", "ms", DiskUse::flushMillis));

    /** Waits first, then disks, then the rest; within each, the largest first. */
    List<MetricChange> find() {
        List<MetricChange> waits = new ArrayList<>();
        List<MetricChange> ofDisks = new ArrayList<>();
        List<MetricChange> others = new ArrayList<>();
        for (Waits database : Waits.all(metrics)) {
            String source = database.database().name();
            metrics.of(source).stream()
                    .filter(Metric::isWait)
                    .forEach(wait -> check(source, wait, window -> database.sessions(wait, List.of(window)), waits));
        }
        for (Disk disk : disks) {
            for (DiskFigure figure : DISK_FIGURES) {
                Metric metric = new Metric(figure.name, disk.name(), figure.unit);
                check(disk.source(), metric, window -> figure.value.applyAsDouble(disk.in(window)), ofDisks);
            }
        }
        for (String source : metrics.sources()) {
            metrics.of(source).stream()
                    .filter(metric -> Explanation.isOther(metric) && !source.startsWith(Resources.DRIVER))
                    .forEach(metric -> check(source, metric, window -> metrics.mean(source, metric, window), others));
        }
        Comparator<MetricChange> bySize = Comparator.comparingDouble(
                change -> -Math.abs(change.during() - change.before()) / least(change.unit(), change.before()));
        return List.of(waits, ofDisks, others).stream()
                .flatMap(group -> group.stream().sorted(bySize).limit(MOST))
                .toList();
    }

    private void check(String source, Metric metric, ToDoubleFunction<Window> mean, List<MetricChange> found) {
        int sample = metrics.sampleSeconds(source);
        // The last sample before an event reaches into it.
        Window calm = before.length() > sample ? new Window(before.from(), before.to() - sample + 1) : before;
        double was = mean.applyAsDouble(calm);
        double is = mean.applyAsDouble(during);
        if (Math.abs(is - was) >= least(metric.unit(), was)
                && Math.abs(is - was) > DEVIATIONS * noise(metric, mean, calm, sample, Math.min(was, is))) {
            found.add(new MetricChange(source, metric.name(), metric.instance(), metric.unit(), was, is));
        }
    }

    /** The standard error of the difference, from the means of blocks of the time before. */
    private double noise(Metric metric, ToDoubleFunction<Window> mean, Window calm, int sample, double lower) {
        SummaryStatistics blocks = new SummaryStatistics();
        IntStream.range(0, BLOCKS)
                .mapToObj(block -> new Window(
                        calm.from() + calm.length() * block / BLOCKS,
                        calm.from() + calm.length() * (block + 1) / BLOCKS))
                .mapToDouble(mean)
                .filter(Double::isFinite)
                .forEach(blocks::addValue);
        double ofOneSecond = blocks.getVariance() * Math.max(sample, (double) calm.length() / BLOCKS);
        // A few samples of a count can all be equal by chance.
        double ofCount = metric.isWait() ? lower + 0.25 : 0;
        return Math.sqrt(
                Math.max(ofOneSecond, ofCount) * (1.0 / calm.length() + 1.0 / Math.max(sample, during.length())));
    }

    private static double least(String unit, double before) {
        return Math.max(LEAST_BY_UNIT.getOrDefault(unit, 1.0), LEAST_SHARE * Math.abs(before));
    }
}
