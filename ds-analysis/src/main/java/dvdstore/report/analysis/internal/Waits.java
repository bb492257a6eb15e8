package dvdstore.report.analysis.internal;

import dvdstore.report.Resources;
import dvdstore.report.Window;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.Wait;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.Metrics;
import java.util.Comparator;
import java.util.List;

/** What the active sessions of one database were doing. */
public record Waits(Metrics metrics, MonitorInfo database) {
    /** Of each database whose sessions were sampled. */
    public static List<Waits> all(Metrics metrics) {
        return metrics.monitors().stream()
                .filter(monitor -> monitor.kind().equals(Resources.DATABASE)
                        && metrics.of(monitor.name()).contains(Metric.SESSIONS))
                .map(monitor -> new Waits(metrics, monitor))
                .toList();
    }

    public int sampledSeconds(List<Window> windows) {
        return metrics.series(database.name(), Metric.SESSIONS).seconds(windows);
    }

    /** The most sessions first. */
    public List<Wait> in(List<Window> windows) {
        return metrics.of(database.name()).stream()
                .filter(Metric::isWait)
                .map(wait -> new Wait(wait.instance(), wait.waitClass(), sessions(wait, windows)))
                .filter(wait -> wait.sessions() > 0)
                .sorted(Comparator.comparingDouble(Wait::sessions).reversed())
                .toList();
    }

    /** NaN in a gap. */
    public double sessions(String waitClass, Window window) {
        return metrics.of(database.name()).stream()
                        .filter(metric -> metric.isWait() && metric.waitClass().equals(waitClass))
                        .mapToDouble(
                                wait -> metrics.series(database.name(), wait).sum(List.of(window)))
                        .sum()
                / sampledSeconds(List.of(window));
    }

    double sessions(Metric wait, List<Window> windows) {
        return metrics.series(database.name(), wait).sum(windows) / sampledSeconds(windows);
    }
}
