package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dvdstore.report.internal.DiskUse;
import dvdstore.report.internal.MetricUse;
import dvdstore.report.internal.MonitorInfo;
import dvdstore.report.internal.Wait;
import dvdstore.report.metrics.internal.Metric;
import dvdstore.report.metrics.internal.MetricRow;
import dvdstore.report.metrics.internal.MetricSteps;
import dvdstore.report.metrics.internal.Metrics;
import dvdstore.report.metrics.internal.MetricsFile;
import dvdstore.report.view.RunReport;
import dvdstore.report.view.internal.Analyses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
    private static final String DATABASE = "database a";
    private static final Metric COMMIT = Metric.ofWait(Wait.LOG, "commit");

    @TempDir
    Path dir;

    private ResultFolder run(int seconds, int step, IntFunction<Map<Metric, Double>> readings) throws IOException {
        ResultFolder folder = new MadeUpRun(s -> 10).write(Files.createTempDirectory(dir, "run"), seconds);
        List<MetricRow> rows = new ArrayList<>();
        MetricSteps steps = new MetricSteps(DATABASE, "", rows::add);
        for (int second = -5; second < seconds; second++) {
            steps.add(second, 1, readings.apply(second), step);
        }
        steps.flush();
        MetricsFile.append(folder, MadeUpRun.START, rows);
        MonitorInfo.FILE.save(
                folder,
                List.of(new MonitorInfo(
                        DATABASE,
                        Resources.DATABASE,
                        "",
                        List.of("a"),
                        List.of(),
                        List.of(),
                        Map.of("log", "All of it."),
                        List.of(),
                        1)));
        return folder;
    }

    @Test
    void aCounterThatTheReportDoesNotKnowShowsWithItsUnitAndStaysText() throws IOException {
        Metric odd = new Metric("=heat <b>", "'fan, \"left\"", "°C");
        ResultFolder folder = run(10, 1, second -> Map.of(odd, second < 0 ? 99.0 : 40 + second));
        Files.writeString(
                folder.path().resolve("metrics.csv"), "2026-01-31T09:30:10Z,10,1,da", StandardOpenOption.APPEND);
        assertThat(RunReport.write(folder).metrics())
                .containsExactly(new MetricUse(DATABASE, odd.name(), odd.instance(), "°C", 44.5, 49));
        assertThat(folder.report())
                .content()
                .contains("<figcaption>=heat &lt;b&gt;", "°C")
                .doesNotContain("heat <b>");
        assertThat(folder.path().resolve("metrics.csv")).content().doesNotContain(",=heat");
    }

    @Test
    void aColumnOfTheUsersIsRefusedSinceAnImportWouldDropIt() throws IOException {
        Path file = run(2, 1, second -> Map.of(COMMIT, 1.0)).path().resolve("metrics.csv");
        Files.write(
                file,
                Files.readAllLines(file).stream().map(line -> line + ",mine").toList());
        assertThatThrownBy(() -> MetricsFile.read(file, row -> {})).hasMessageContaining("its columns are not time,");
    }

    @Test
    void aFileOfOtherColumnsIsRefusedEvenWithoutRowsAndAnEmptyOneIsNot() throws IOException {
        Path file = run(2, 1, second -> Map.of(COMMIT, 1.0)).path().resolve("metrics.csv");
        String header = Files.readAllLines(file).get(0);
        for (String other : List.of("host,load", header.replace("unit", "units"))) {
            Files.writeString(file, other + "\n");
            assertThatThrownBy(() -> MetricsFile.read(file, row -> {}))
                    .hasMessageContaining("its columns are not time,");
        }
        for (String empty : List.of("", header + "\n")) {
            Files.writeString(file, empty);
            List<MetricRow> rows = new ArrayList<>();
            MetricsFile.read(file, rows::add);
            assertThat(rows).isEmpty();
        }
    }

    @Test
    void aWaitWithoutARowIsZeroAndAGapIsNotWhateverTheStep() throws IOException {
        for (int step : new int[] {1, 4, 10}) {
            Result result = Analyses.ofRun(run(
                            60,
                            step,
                            second -> second >= 20 && second < 40
                                    ? Map.of()
                                    : second % 2 == 0
                                            ? Map.of(Metric.SESSIONS, 3.0, COMMIT, 3.0)
                                            : Map.of(Metric.SESSIONS, 0.0)))
                    .result();
            assertThat(result.targets().get(0).waits()).containsExactly(new Wait("commit", Wait.LOG, 1.5));
        }
    }

    @Test
    void eachOperationWeighsTheSameInADisksLatency() throws IOException {
        Result result = Analyses.ofRun(run(
                        10,
                        1,
                        second -> Map.of(
                                Metric.READS.of("log"), 5.0,
                                Metric.WRITES.of("log"), second == 0 ? 150.0 : 0,
                                Metric.WRITE_TIME.of("log"), second == 0 ? 300.0 : 0)))
                .result();
        assertThat(result.disks())
                .extracting(DiskUse::scope, DiskUse::iops, DiskUse::readPercent, DiskUse::writeMillis)
                .containsExactly(tuple("All of it.", 20.0, 25.0, 2.0));
        assertThat(result.disks().get(0).readMillis()).isNaN();
    }

    @Test
    void aCopyKeepsItsSecondsRenumberedAndEachSourceOnce() throws IOException {
        ResultFolder first = run(40, 10, second -> Map.of(Metric.CORES, Math.floor(second / 10.0)));
        ResultFolder second = run(40, 1, any -> Map.of(Metric.CORES, 99.0));
        ResultFolder copy = new MadeUpRun(s -> 10).write(dir.resolve("copy"), 20);
        Resources.copy(List.of(first, second), new Window(15, 35), 15, copy, MadeUpRun.START);
        Metrics metrics = Metrics.read(copy);
        assertThat(metrics.monitors()).hasSize(1);
        assertThat(metrics.series(DATABASE, Metric.CORES).values(new Window(-99, 99)))
                .containsExactly(1, 2, 3);
        assertThat(metrics.series(DATABASE, Metric.CORES).sum(List.of(new Window(0, 20))))
                .isEqualTo(40);
    }

    @Test
    void rowsInAnyOrderGiveTheMeanOfTheirSeconds() {
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            Map<Integer, Integer> bySecond = new HashMap<>();
            List<MetricRow> rows = new ArrayList<>();
            for (int from = -10; from < 100; from += random.nextInt(3)) {
                int value = random.nextInt(100);
                int to = from + 1 + random.nextInt(5);
                rows.add(new MetricRow(from, to - from, "s", Metric.CORES, value, ""));
                IntStream.range(from, to).forEach(second -> bySecond.put(second, value));
                from = to;
            }
            Collections.shuffle(rows, random);
            Metrics metrics = new Metrics(List.of(), List.of());
            rows.forEach(metrics::add);
            rows.forEach(metrics::add);
            Window window = new Window(random.nextInt(40) - 20, 30 + random.nextInt(90));
            assertThat(metrics.series("s", Metric.CORES).mean(List.of(window)))
                    .isCloseTo(
                            window.seconds()
                                    .filter(bySecond::containsKey)
                                    .map(bySecond::get)
                                    .average()
                                    .orElseThrow(),
                            within(1e-9));
        }
    }

    @Test
    void anEventNamesTheWaitThatGrewAndSeldomOneThatOnlyVaries() throws IOException {
        Random random = new Random(1);
        List<Metric> noisy = IntStream.range(0, 40)
                .mapToObj(i -> Metric.ofWait("other", "wait " + i))
                .toList();
        ResultFolder folder = run(60, 1, second -> {
            Map<Metric, Double> sessions = new HashMap<>(Map.of(Metric.SESSIONS, 1.0));
            noisy.forEach(wait -> sessions.put(wait, (double) random.nextInt(4)));
            sessions.put(COMMIT, random.nextInt(2) + (second >= 30 && second < 40 ? 6.0 : 0));
            return sessions;
        });
        Events.add(folder, MadeUpRun.START, new Events.Event("move", 30, 40, "", null, ""));
        assertThat(Analyses.ofRun(folder).result().events().get(0).changed())
                .singleElement()
                .satisfies(change -> {
                    assertThat(change.instance()).isEqualTo("commit");
                    assertThat(change.during() - change.before()).isCloseTo(6, within(0.5));
                });
    }

    @Test
    void aResultWithoutSeriesKnowsNothingOfThem() throws IOException {
        Result result = Analyses.ofRun(new MadeUpRun(s -> 10).write(dir, 10)).result();
        assertThat(Json.pretty(result)).contains("\"disks\" : null", "\"waits\" : null", "\"bottleneck\" : null");
    }
}
