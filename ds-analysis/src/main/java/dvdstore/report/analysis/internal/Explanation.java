package dvdstore.report.analysis.internal;

import dvdstore.report.RunInfo;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.finding.internal.Wording;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.internal.Bottleneck;
import dvdstore.report.internal.DiskUse;
import dvdstore.report.internal.MetricChange;
import dvdstore.report.internal.MetricUse;
import dvdstore.report.internal.Wait;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.Metrics;
import dvdstore.store.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * What follows from a run's named series. A result that has none gives null for each.
 *
 * @param disks without those of a machine that were idle for the whole run
 * @param disturbed the seconds of the events, which the bottleneck leaves out unless they are most of the run
 */
public record Explanation(RawRun run, List<Disk> disks, List<Window> disturbed, Wording wording) {
    static Explanation of(RawRun run, List<EventWindows> events, Wording wording) {
        List<Disk> disks = Disk.all(run.metrics()).stream()
                .filter(disk -> wasUsed(disk.in(run.timeline().all())))
                .toList();
        return new Explanation(
                run, disks, events.stream().map(EventWindows::disturbed).toList(), wording);
    }

    /** Whether a metric is neither a wait nor a disk's, and so is shown as it is. */
    public static boolean isOther(Metric metric) {
        return !metric.isWait() && !metric.equals(Metric.SESSIONS) && !Disk.covers(metric);
    }

    @Nullable
    List<DiskUse> diskUse() {
        Window measured = run.timeline().measured();
        return run.metrics().sources().isEmpty()
                ? null
                : disks.stream().map(disk -> disk.in(measured)).toList();
    }

    @Nullable
    List<MetricUse> otherMetrics() {
        Metrics metrics = run.metrics();
        Window measured = run.timeline().measured();
        List<MetricUse> uses = new ArrayList<>();
        for (String source : metrics.sources()) {
            metrics.of(source).stream().filter(Explanation::isOther).forEach(metric -> {
                double mean = metrics.mean(source, metric, measured);
                double max = StatUtils.max(metrics.series(source, metric).values(measured));
                uses.add(new MetricUse(source, metric.name(), metric.instance(), metric.unit(), mean, max));
            });
        }
        return metrics.sources().isEmpty() ? null : uses;
    }

    /** Of its database, in the seconds in which the target was active. */
    @Nullable
    List<Wait> waits(int target) {
        List<Window> active = where(second -> run.timeline().isActive(target, second));
        String name = run.info().targets().get(target).name();
        return Waits.all(run.metrics()).stream()
                .filter(waits -> waits.database().targets().contains(name) && waits.sampledSeconds(active) > 0)
                .findFirst()
                .map(waits -> waits.in(active))
                .orElse(null);
    }

    @Nullable
    Bottleneck bottleneck(int target, Symptoms.Rate rate) {
        Symptoms seen = symptoms(target, rate);
        if (seen != null && run.info().shard().count() > 1) {
            return Bottleneck.of(Bottleneck.UNCLEAR, Kind.SHARD_CANNOT_TELL.of(), wording);
        }
        return seen == null ? null : BottleneckRules.judge(seen, wording);
    }

    @Nullable
    Symptoms symptoms(int target, Symptoms.Rate rate) {
        Timeline timeline = run.timeline();
        double highest = timeline.measured()
                .seconds()
                .mapToDouble(second -> timeline.percent(target, second))
                .max()
                .orElse(0);
        IntPredicate atHighestStep = second -> highest > 0 && timeline.percent(target, second) == highest;
        List<Window> active = where(atHighestStep);
        List<Window> calm =
                where(atHighestStep.and(second -> disturbed.stream().noneMatch(event -> event.contains(second))));
        List<Window> judged = 2 * length(calm) >= length(active) ? calm : active;
        double orders = judged.stream()
                .flatMapToInt(Window::seconds)
                .mapToLong(second -> timeline.orders(target, second))
                .sum();
        double failed = judged.stream()
                .mapToLong(window -> timeline.failed(target, window))
                .sum();
        RunInfo.Target asked = run.info().targets().get(target);
        Object thinkTime = asked.settings().getOrDefault("think-time", "0s");
        double thinkSeconds = Durations.parse(thinkTime.toString()).toNanos() / 1e9;
        return new SymptomFinder(run.metrics(), run.resources(), asked.name(), judged)
                .find(100 * failed / (orders + failed), rate, thinkSeconds * orders / length(judged));
    }

    @Nullable
    List<MetricChange> changed(Window before, Window during) {
        return run.metrics().sources().isEmpty() || before.length() == 0 || during.length() == 0
                ? null
                : new EventChanges(run.metrics(), disks, before, during).find();
    }

    private static boolean wasUsed(DiskUse use) {
        boolean read = use.readIops() > 0 || use.readBytesPerSecond() > 0 || use.readMillis() > 0;
        boolean written = use.writeIops() > 0 || use.writeBytesPerSecond() > 0 || use.writeMillis() > 0;
        return read || written || !use.scope().isEmpty();
    }

    /** The measured seconds for which this holds, as stretches. */
    public List<Window> where(IntPredicate wanted) {
        List<Window> stretches = new ArrayList<>();
        int end = run.timeline().measured().to();
        for (int from = 0, to = 0; from < end; from = ++to) {
            while (to < end && wanted.test(to)) {
                to++;
            }
            if (to > from) {
                stretches.add(new Window(from, to));
            }
        }
        return stretches;
    }

    private static int length(List<Window> windows) {
        return windows.stream().mapToInt(Window::length).sum();
    }
}
