package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dvdstore.report.analysis.internal.Growth;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.MetricRow;
import dvdstore.report.metrics.internal.MetricsFile;
import dvdstore.report.view.internal.Analyses;
import dvdstore.report.view.internal.Sentences;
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
        return new MonitorInfo(name, kind, role, List.of("a"), List.of(), List.of());
    }

    private RunSummary run(int orders, List<MetricRow> rows) throws IOException {
        ResultFolder folder = new MadeUpRun(s -> orders).write(Files.createTempDirectory(dir, "run"), 10);
        MetricsFile.append(folder, MadeUpRun.START, rows);
        MonitorInfo.FILE.save(
                folder,
                List.of(
                        monitor("driver", Resources.DRIVER, ""), monitor("db", Resources.DATABASE, ""),
                        monitor("vm", Resources.HOST, "database"), monitor("desk", Resources.HOST, "driver")));
        return RunSummary.of(Analyses.ofRun(folder));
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
        return new MeasuredPoint(Map.of(), threads + " threads", threads, false, runs, false);
    }

    private static List<Sweep.Point> points(MeasuredPoint... measured) {
        return Points.of(Sweep.Kind.THREADS, List.of(measured), Sentences.ENGLISH);
    }

    @Test
    void theGrowthIsStoppedByTheFirstCauseBeyondTheKnee() throws IOException {
        MeasuredPoint light = point(4, 10, "data-io");
        MeasuredPoint knee = point(8, 20, "data-io");
        Finding limit = Growth.limit(
                        points(light, point(64, 12, "locks"), knee, point(16, 20, "other"), point(32, 20, "log")),
                        true,
                        5)
                .orElseThrow();
        assertThat(limit.subject()).containsValue("32 threads");
        assertThat(limit.figures()).contains(entry("cause", "log"), entry("stoppedAt", "8 threads"));
        assertThat(((Finding) limit.figures().get("evidence")).number("waiting"))
                .isEqualTo(32);
        assertThat(Growth.limit(points(light, knee), false, 5))
                .contains(Kind.GROWTH_LIMIT.of("data-io", null, null, null).about(Finding.Scope.POINT, "8 threads"));
        RunSummary old = RunSummary.of(Analyses.ofRun(new MadeUpRun(s -> 1).write(dir.resolve("old"), 10)));
        assertThat(Growth.limit(
                        points(new MeasuredPoint(Map.of(), "old", 1, false, Map.of("run", old), false)), true, 5))
                .isEmpty();
    }

    @Test
    void muchStolenTimeIsWarnedOf() throws IOException {
        assertThat(run(10, List.of(row("vm", Metric.STOLEN, 18))).warnings())
                .containsExactly(Kind.STOLEN_CPU.of(18.0).about(Finding.Scope.SOURCE, "vm"));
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
        return points(new MeasuredPoint(Map.of(), "", 1, false, Map.of("run", run(1, rows)), false))
                .get(0)
                .total();
    }

    @Test
    void aQuickLogIsNoBottleneckOnSqlServerEither() throws IOException {
        List<String> kinds = new ArrayList<>();
        for (Metric flushes :
                List.of(Metric.FLUSHES.of("log"), Metric.WRITES.of("log ds3_log"), Metric.WRITES.of("data ds3"))) {
            List<MetricRow> rows = List.of(
                    row("driver", Metric.ORDERS_UNDER_WAY.of("a"), 1),
                    row("db", Metric.SESSIONS, 1),
                    row("db", Metric.ofWait("log", "WRITELOG"), 1),
                    row("db", flushes, 900));
            kinds.add(run(10, rows).result().targets().get(0).bottleneck().kind());
        }
        assertThat(kinds).containsExactly("unclear", "unclear", "log");
    }

    @Test
    void aPointsEvidenceHasTheMediansOfItsRuns() throws IOException {
        Map<String, RunSummary> runs = new LinkedHashMap<>();
        for (int sessions : new int[] {6, 8, 7}) {
            runs.put(
                    "run" + sessions,
                    run(
                            10,
                            List.of(
                                    row("driver", Metric.ORDERS_UNDER_WAY.of("a"), 8),
                                    row("db", Metric.SESSIONS, sessions),
                                    row("db", Metric.ofWait("log", "it"), sessions))));
        }
        assertThat(points(new MeasuredPoint(Map.of(), "", 8, false, runs, false))
                        .get(0)
                        .bottleneck()
                        .finding()
                        .number("waiting"))
                .isEqualTo(7);
    }
}
