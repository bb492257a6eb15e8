package dvdstore.report.metrics.internal;

import dvdstore.report.ResultFolder;
import dvdstore.report.Window;
import dvdstore.report.internal.Import;
import dvdstore.report.internal.MonitorInfo;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** All named series of a result, and what is known of their sources. Empty for a result that has none. */
public final class Metrics {
    private final Map<String, Map<Metric, Series>> bySource = new LinkedHashMap<>();
    private final List<MonitorInfo> monitors;
    private final List<Import> imports;

    public Metrics(List<MonitorInfo> monitors, List<Import> imports) {
        this.monitors = monitors;
        this.imports = imports;
    }

    public static Metrics read(ResultFolder folder) throws IOException {
        Metrics metrics = new Metrics(MonitorInfo.FILE.read(folder), Import.FILE.read(folder));
        MetricsFile.read(folder.path().resolve(MetricsFile.NAME), metrics::add);
        return metrics;
    }

    public void add(MetricRow row) {
        bySource.computeIfAbsent(row.source(), source -> new LinkedHashMap<>())
                .computeIfAbsent(row.metric(), metric -> new Series())
                .add(row.elapsed(), row.seconds(), row.value());
    }

    public List<MonitorInfo> monitors() {
        return monitors;
    }

    /** The time of which each reading of a source is the mean. */
    public int sampleSeconds(String source) {
        return monitor(source).map(MonitorInfo::sampleSeconds).orElse(1);
    }

    public Optional<MonitorInfo> monitor(String source) {
        return monitors.stream()
                .filter(monitor -> monitor.name().equals(source))
                .findFirst();
    }

    public List<Import> imports() {
        return imports;
    }

    /** In the order of their names. */
    public List<String> sources() {
        return bySource.keySet().stream().sorted().toList();
    }

    public Set<Metric> of(String source) {
        return bySource.getOrDefault(source, Map.of()).keySet();
    }

    /** One without values if there is no such series. */
    public Series series(String source, Metric metric) {
        return bySource.getOrDefault(source, Map.of()).getOrDefault(metric, Series.NONE);
    }

    /** NaN if none of those seconds has a value. */
    public double mean(String source, Metric metric, Window window) {
        return series(source, metric).mean(List.of(window));
    }
}
