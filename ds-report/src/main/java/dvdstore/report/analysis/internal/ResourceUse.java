package dvdstore.report.analysis.internal;

import dvdstore.report.Resources;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the monitored machines and databases used in a part of a run.
 *
 * @param hasAllOrders false for a shard, which sees a machine's whole CPU and only its share of the orders
 */
public record ResourceUse(Resources resources, Timeline timeline, boolean hasAllOrders) {
    public List<Resources.Use> in(Window window) {
        return resources.sources().stream().map(source -> of(source, window)).toList();
    }

    /** Summed over all monitored hosts. Without any, that of the only database: several may each be counting the same server. */
    public double cpuMillisPerOrder(Window window) {
        List<Resources.Use> databases = ofKind(Resources.DATABASE, window).toList();
        return ofKind(Resources.HOST, window)
                .mapToDouble(Resources.Use::cpuMillisPerOrder)
                .reduce(Double::sum)
                .orElse(databases.size() == 1 ? databases.get(0).cpuMillisPerOrder() : Double.NaN);
    }

    /** Of the machines that serve these targets and no other; NaN if that is not known. */
    public double cpuMillisPerOrder(List<Integer> targets, Window window) {
        boolean othersOrdered =
                timeline.targets().anyMatch(target -> !targets.contains(target) && timeline.opm(target, window) > 0);
        return othersOrdered ? Double.NaN : cpuMillisPerOrder(window);
    }

    /** Of the busiest host; NaN if one has no readings, since that may be the busiest. */
    public double cpuPercent(Window window) {
        return ofKind(Resources.HOST, window)
                .mapToDouble(Resources.Use::cpuPercent)
                .max()
                .orElse(Double.NaN);
    }

    private Stream<Resources.Use> ofKind(String kind, Window window) {
        return resources.sources().stream()
                .filter(source -> resources.kind(source).equals(kind))
                .map(source -> of(source, window));
    }

    private Resources.Use of(String source, Window window) {
        String kind = resources.kind(source);
        double reads = resources.mean(source, window, Resources.Sample::reads);
        double writes = resources.mean(source, window, Resources.Sample::writes);
        // Only the orders of the covered seconds count, or a gap would make each order look cheap.
        List<Resources.Sample> withCpu = resources.samples(source, window).stream()
                .filter(sample -> Double.isFinite(sample.cpuMillis()))
                .toList();
        double cpuMillis =
                withCpu.stream().mapToDouble(Resources.Sample::cpuMillis).sum();
        long orders = withCpu.stream()
                .mapToLong(sample -> timeline.orders(sample.elapsed()))
                .sum();
        double cpuPercent = resources.mean(source, window, Resources.Sample::cpuPercent);
        // No CPU time at all, and no percentage to show an idle machine: the counter stood still.
        double cpuPerOrder =
                orders == 0 || (cpuMillis == 0 && Double.isNaN(cpuPercent)) ? Double.NaN : cpuMillis / orders;
        return new Resources.Use(
                source,
                kind,
                resources.samples(source, window).size(),
                cpuPercent,
                hasAllOrders || kind.equals(Resources.DRIVER) ? cpuPerOrder : Double.NaN,
                reads + writes,
                reads,
                writes,
                100 * reads / (reads + writes),
                resources.mean(source, window, Resources.Sample::bytesRead),
                resources.mean(source, window, Resources.Sample::bytesWritten));
    }
}
