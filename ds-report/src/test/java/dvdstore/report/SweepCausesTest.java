package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.analysis.internal.Growth;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.internal.Metric;
import dvdstore.report.internal.MetricRow;
import dvdstore.report.internal.MetricsFile;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a sweep takes from the monitors of its runs. */
class SweepCausesTest {
    @TempDir
    Path dir;

    private static MetricRow row(String source, Metric metric, double value) {
        return new MetricRow(0, 10, source, metric, value, "");
    }

    private static MonitorInfo monitor(String name, String kind, String role) {
        return new MonitorInfo(name, kind, role, List.of("a"), List.of(), List.of(), Map.of(), List.of());
    }

    private RunSummary run(int orders, List<MetricRow> rows) throws IOException {
        ResultFolder folder = new MadeUpRun(s -> orders).write(Files.createTempDirectory(dir, "run"), 10);
        MetricsFile.append(folder, MadeUpRun.START, rows);
        MonitorInfo.save(
                folder,
                List.of(
                        monitor("driver", Resources.DRIVER, ""), monitor("db", Resources.DATABASE, ""),
                        monitor("vm", Resources.HOST, "database"), monitor("desk", Resources.HOST, "driver")));
        return RunSummary.of(new RunAnalysis(folder));
    }

    /** With a run for each class, in which all users are in that class. */
    private MeasuredPoint point(int threads, int orders, String... waitClasses) throws IOException {
        Map<String, RunSummary> runs = new LinkedHashMap<>();
        for (String waitClass : waitClasses) {
            runs.put(
                    "run" + runs.size(),
                    run(
                            orders,
                            List.of(
                                    row("driver", Metric.ORDERS_UNDER_WAY.of("a"), threads),
                                    row("db", Metric.SESSIONS, threads),
                                    row("db", Metric.ofWait(waitClass, "it"), threads))));
        }
        return new MeasuredPoint(Map.of(), threads + " threads", threads, false, runs);
    }

    private static List<Sweep.Point> points(MeasuredPoint... measured) {
        return Points.of(Sweep.Kind.THREADS, List.of(measured));
    }

    @Test
    void theGrowthIsStoppedByTheFirstCauseBeyondTheKnee() throws IOException {
        MeasuredPoint light = point(4, 10, "data-io");
        MeasuredPoint knee = point(8, 20, "data-io");
        assertThat(Growth.sentence(
                        points(light, point(64, 12, "locks"), knee, point(16, 20, "other"), point(32, 20, "log")),
                        true))
                .contains(
                        "OPM stopped growing at 8 threads. Bottleneck with 32 threads: log. 32.0 of the 32.0 active sessions waited for the log (mostly it).");
        assertThat(Growth.sentence(points(light, knee), false)).contains("Bottleneck with 8 threads: data-io.");
        RunSummary old = RunSummary.of(new RunAnalysis(new MadeUpRun(s -> 1).write(dir.resolve("old"), 10)));
        assertThat(Growth.sentence(points(new MeasuredPoint(Map.of(), "old", 1, false, Map.of("run", old))), true))
                .isEmpty();
    }

    @Test
    void muchStolenTimeIsWarnedOf() throws IOException {
        assertThat(run(10, List.of(row("vm", Metric.STOLEN, 18))).result().warnings())
                .singleElement()
                .asString()
                .contains("18.0% of the CPU time of vm (stolen time)");
        assertThat(run(10, List.of(row("vm", Metric.STOLEN, 2))).result().warnings())
                .isEmpty();
    }

    @Test
    void repeatsThatDisagreeNameNoCause() throws IOException {
        assertThat(points(point(8, 1, "log", "locks", "log"), point(8, 1, "log", "locks")))
                .extracting(Sweep.Point::bottleneckKind)
                .containsExactly("log", "unclear");
    }

    @Test
    void diskLatencyComesFromOneLayerAndEachRequestWeighsTheSame() throws IOException {
        List<MetricRow> rows = new ArrayList<>();
        Map.of("db", 1.0, "desk", 2.0)
                .forEach((source, millis) -> rows.addAll(List.of(
                        row(source, Metric.WRITES.of("x"), 1), row(source, Metric.WRITE_TIME.of("x"), millis))));
        assertThat(total(rows).value(Quantity.DISK_WRITE)).isNaN();

        rows.addAll(List.of(
                row("vm", Metric.WRITES.of("sda"), 90), row("vm", Metric.WRITE_TIME.of("sda"), 90),
                row("vm", Metric.WRITES.of("sdb"), 10), row("vm", Metric.WRITE_TIME.of("sdb"), 310)));
        assertThat(total(rows).value(Quantity.DISK_WRITE)).isEqualTo(4);
        assertThat(total(rows).value(Quantity.DISK_READ)).isNaN();
        assertThat(total(rows).value(Quantity.HOST_CPU)).isNaN();

        rows.addAll(List.of(
                row("imported esx", new Metric("Physical Cpu\\% Util Time", "_Total", "%"), 61),
                row("imported esx", new Metric("Virtual Disk\\Reads/sec", "vm:scsi0:1", "/s"), 5),
                row("imported esx", new Metric("Virtual Disk\\Average MilliSec/Read", "vm:scsi0:1", "ms"), 7)));
        assertThat(total(rows).value(Quantity.DISK_READ)).isEqualTo(7);
        assertThat(total(rows).value(Quantity.HOST_CPU)).isEqualTo(61);
    }

    private Row total(List<MetricRow> rows) throws IOException {
        return points(new MeasuredPoint(Map.of(), "", 1, false, Map.of("run", run(1, rows))))
                .get(0)
                .total();
    }
}
