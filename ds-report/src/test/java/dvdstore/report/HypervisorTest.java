package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.MetricChange;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.VmTask;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.MetricRow;
import dvdstore.report.metrics.internal.MetricsFile;
import dvdstore.report.view.internal.Analyses;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run of 190 s whose host and VM have samples of 20 s. */
class HypervisorTest {
    @TempDir
    Path dir;

    private ResultFolder run(IntFunction<Map<Metric, Double>> ofVm) throws IOException {
        ResultFolder folder = new MadeUpRun(s -> 100).write(dir, 190);
        List<MetricRow> rows = new ArrayList<>();
        List<Resources.Sample> samples = new ArrayList<>();
        for (int second = 0; second < 190; second++) {
            int start = second;
            rows.add(new MetricRow(second, 1, Resources.DRIVER, Metric.ORDERS_UNDER_WAY.of("a"), 4, ""));
            if (second < 180) {
                samples.add(new Resources.Sample(second, "host", Resources.HOST, 70, 7_000, 0, 0, 0, 0));
                samples.add(new Resources.Sample(second, "vm", MonitorInfo.VM, 80, 3_200, 0, 0, 0, 0));
                samples.add(new Resources.Sample(second, "guest", Resources.HOST, 85, 3_000, 0, 0, 0, 0));
            }
            if (second < 180 && second % 20 == 0) {
                rows.add(new MetricRow(second, 20, "vm", Metric.CORES, 4, ""));
                ofVm.apply(second)
                        .forEach((metric, value) -> rows.add(new MetricRow(start, 20, "vm", metric, value, "")));
            }
        }
        MetricsFile.append(folder, MadeUpRun.START, rows);
        Resources.append(folder, MadeUpRun.START, samples);
        MonitorInfo.FILE.save(
                folder,
                List.of(
                        source(Resources.DRIVER, Resources.DRIVER, "", 1),
                        source("guest", Resources.HOST, "database", 1),
                        source("host", Resources.HOST, MonitorInfo.HYPERVISOR, 20),
                        source("vm", MonitorInfo.VM, "", 20)));
        return folder;
    }

    private static MonitorInfo source(String name, String kind, String role, int sampleSeconds) {
        return new MonitorInfo(
                name, kind, role, List.of("a"), List.of(), List.of(), Map.of(), List.of(), sampleSeconds);
    }

    @Test
    void theHostIsTheRunsCpuAndReadyTimeIsJudgedForEachVirtualCpu() throws IOException {
        ResultFolder folder = run(second -> Map.of(Metric.CPU_READY, 60.0, Metric.BALLOONED, 500.0));
        Result result = Analyses.ofRun(folder).result();

        assertThat(List.of(result.cpuPercent(), result.cpuMillisPerOrder())).containsExactly(70.0, 70.0);
        assertThat(result.targets().get(0).bottleneck().finding().figures())
                .contains(entry("readyPercent", 15.0), entry("machinePercent", 70.0));
        assertThat(Found.warnings(folder))
                .contains(Kind.VM_MEMORY_TAKEN.of(500.0, null).about(Finding.Scope.SOURCE, "vm"))
                .filteredOn(warning -> warning.kind() == Kind.MONITOR_GAP)
                .extracting(warning -> warning.subject().get(Finding.Scope.SOURCE))
                .containsExactly("guest");
    }

    @Test
    void aShortTaskShowsItsChangeAndHowMuchOfItMayBeLost() throws IOException {
        ResultFolder folder = run(second -> Map.of(Metric.CPU_READY, second == 100 ? 24.0 : 4.0));
        VmTask.FILE.save(folder, List.of(new VmTask("migration", "db1", "", 109, 110, 120, "a", "b", "")));

        assertThat(Analyses.ofRun(folder).result().events().get(0).changed())
                .containsExactly(new MetricChange("vm", "CPU ready", "", "%", 4, 24));
        assertThat(Found.warnings(folder))
                .contains(Kind.SAMPLES_TOO_LONG.of(10.0, 20, 25.0).about(Finding.Scope.EVENT, "migration of db1"));
    }
}
