package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.Comparisons;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.Misses;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.analysis.internal.SweepWarnings;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.view.SweepReport;
import dvdstore.report.view.internal.Analyses;
import dvdstore.report.view.internal.Sentences;
import dvdstore.report.view.internal.SweepFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tables of sweeps, from runs whose answers are known. */
class StudyTablesTest {
    @TempDir
    Path dir;

    private MeasuredPoint point(String storage, int repeats, BiConsumer<Integer, MadeUpRun> change, Integer eventStatus)
            throws IOException {
        Map<String, RunSummary> runs = new LinkedHashMap<>();
        for (int repeat = 0; repeat < repeats; repeat++) {
            MadeUpRun run = new MadeUpRun(s -> 100);
            change.accept(repeat, run);
            ResultFolder folder = run.write(Files.createTempDirectory(dir, "01-run"), 40);
            if (eventStatus != null) {
                Events.add(
                        folder,
                        MadeUpRun.START,
                        new Events.Event("move", 20, 24 + repeat, "move", repeat == 0 ? eventStatus : 0, ""));
            }
            runs.put(folder.path().getFileName().toString(), RunSummary.of(Analyses.ofRun(folder)));
        }
        return new MeasuredPoint(Map.of("label.storage", storage), "storage=" + storage, 4, false, runs, false);
    }

    private Sweep write(MeasuredPoint... points) throws IOException {
        Sweep sweep = new Sweep(
                1,
                Sweep.Kind.THREADS,
                true,
                "",
                "",
                Points.of(Sweep.Kind.THREADS, List.of(points), Sentences.ENGLISH),
                List.of(),
                Map.of());
        SweepFiles.write(new ResultFolder(dir), SweepFile.of(sweep), List.of(points));
        return Sweep.read(new ResultFolder(dir));
    }

    @Test
    void aMigrationStudyLeadsWithItsEventsAndSaysWhichFailed() throws IOException {
        BiConsumer<Integer, MadeUpRun> dip =
                (repeat, run) -> run.targets.put("a", s -> s >= 20 && s < 24 + repeat ? 80 - repeat : 100);
        Sweep sweep = write(point("hdd", 3, dip, 0), point("ssd", 3, dip, 2));
        Row move = sweep.points().get(0).events().get(0);
        assertThat(List.of(move.value(Quantity.DURATION), move.value(Quantity.OPM_CHANGE)))
                .containsExactly(5.0, -21.0);
        assertThat(move.margin(Quantity.OPM_CHANGE))
                .as("t for the median of three runs")
                .isCloseTo(4.303 * 1.16 / Math.sqrt(3), within(0.01));
        assertThat(SweepReport.tables(sweep).get(0).text())
                .containsSubsequence(
                        "storage",
                        "took s",
                        "hdd",
                        "-21.0% (-23.8 to -18.1)",
                        "lower",
                        "ssd",
                        "move (FAILED in 1 of 3 runs)");
        assertThat(dir.resolve("events.csv"))
                .content()
                .hasLineCount(7)
                .contains(
                        "label.storage",
                        "opm_change_percent",
                        ",ssd,move,true,",
                        "mean_ms_before",
                        "cpu_ms_per_order_before");
        assertThat(dir.resolve("event-summary.csv"))
                .content()
                .hasLineCount(3)
                .containsSubsequence(
                        "took_s,took_s_margin",
                        "opm_change_percent_margin",
                        "hdd,move,0,5,3.",
                        "-21,2.88",
                        "ssd,move,1,");
    }

    @Test
    void anEventThatOutlastsItsRunIsMarkedInItsRowAndVerdict() throws IOException {
        ResultFolder folder = new MadeUpRun(s -> 100).write(dir.resolve("run"), 40);
        Events.add(folder, MadeUpRun.START, new Events.Event("move", 20, Double.NaN, "move", null, ""));
        Sweep sweep = write(new MeasuredPoint(
                Map.of(), "4 threads", 4, false, Map.of("run", RunSummary.of(Analyses.ofRun(folder))), false));
        assertThat(SweepReport.tables(sweep).get(0).text()).contains("move (outlasted a run: partial figures)");
        assertThat(sweep.points().get(0).verdict()).endsWith("an event outlasted its run");
    }

    @Test
    void aMissedLimitIsGivenWithItsFigureItsTargetAndHowManyRunsMissed() throws IOException {
        IntFunction<BiConsumer<Integer, MadeUpRun>> slow = micros -> (repeat, run) -> {
            run.qos = List.of("p95<1.5ms");
            run.targets.put("b", s -> 100);
            run.microsOf.put(1, (second, order) -> repeat == 0 ? 1_000 : micros + 10 * repeat);
        };
        assertThat(Misses.deciding(List.of(point("ssd", 3, slow.apply(1_000), null))))
                .isEmpty();
        Finding wide = Misses.deciding(List.of(point("hdd", 3, slow.apply(1_880), null)))
                .orElseThrow();
        assertThat(wide.subject())
                .containsOnly(entry(Finding.Scope.POINT, "storage=hdd"), entry(Finding.Scope.TARGET, "b"));
        assertThat(wide.figures())
                .contains(
                        entry("limit", "p95<1.5ms"), entry("missedRuns", 2L), entry("runs", 3), entry("narrow", false));
        assertThat(wide.number("worst")).isCloseTo(1.9, within(0.01));
        assertThat(Misses.deciding(List.of(point("hdd", 2, slow.apply(1_550), null)))
                        .orElseThrow()
                        .figures())
                .containsEntry("narrow", true);
    }

    @Test
    void aWideMarginIsWarnedOfOnceHoweverOftenTheReportIsMade() throws IOException {
        Sweep sweep = write(
                point("ssd", 3, (repeat, run) -> run.targets.put("a", s -> 100 + repeat), null),
                point("hdd", 3, (repeat, run) -> run.targets.put("a", s -> 100 + 30 * repeat), null));
        assertThat(SweepWarnings.of(sweep.points(), List.of()))
                .containsExactly(Kind.WIDE_MARGINS.of(List.of("storage=hdd"), 1))
                .allMatch(SweepWarnings::followsFromRuns);

        assertThat(dir.resolve("sweep.csv")).content().contains("p95_ms_margin");
    }

    @Test
    void groupsAreSetAgainstTheFirstConfiguration() throws IOException {
        IntFunction<BiConsumer<Integer, MadeUpRun>> bursty = orders -> (repeat, run) -> {
            run.targets.put("b", s -> orders + repeat);
            run.groups.putAll(Map.of("a", "steady", "b", "bursty"));
        };
        Sweep sweep = write(point("large", 3, bursty.apply(99), null), point("small", 3, bursty.apply(79), null));
        assertThat(sweep.points().get(0).groups())
                .allSatisfy(row -> assertThat(row.againstFirst()).isEmpty());
        assertThat(sweep.points().get(1).groups())
                .extracting(
                        row -> row.name() + " " + row.againstFirst(Quantity.OPM).changePercent() + " "
                                + row.againstFirst(Quantity.OPM).verdict())
                .containsExactly("steady 0.0 no clear difference", "bursty -20.0 lower");
        assertThat(sweep.points())
                .extracting(point -> point.groups().get(1).value(Quantity.OPM))
                .containsExactly(6_000.0, 4_800.0);
    }

    @Test
    void variedValuesStayText() throws IOException {
        write(point("=cmd|'/c calc'!A1,\"<b>", 1, (repeat, run) -> {}, 0));
        assertThat(dir.resolve("report.html")).content().doesNotContain("<b>").contains("&lt;b&gt;");
        Stream.of("sweep.csv", "events.csv", "targets.csv")
                .forEach(file -> assertThat(dir.resolve(file)).content().contains(",\"'=cmd|'/c calc'!A1,\"\"<b>\""));
    }

    @Test
    void aTargetThatIsSlowedAmongFourIsFoundByNameAndTheOthersAreNotCalledDifferent() throws IOException {
        Random random = new Random(1);
        int falseAlarms = 0;
        for (int trial = 0; trial < 10; trial++) {
            List<Compared> sides = new ArrayList<>();
            for (double speed : new double[] {1, 0.85}) {
                MadeUpRun run = new MadeUpRun(s -> 0);
                for (String name : List.of("a", "b", "c", "d")) {
                    double[] swing = Swings.of(random, 65, 0.3, 0.05);
                    run.targets.put(name, s -> (int) Math.round(20 * swing[s + 5] * (name.equals("c") ? speed : 1)));
                }
                sides.add(Analyses.toCompare(
                        "at " + speed, run.write(Files.createTempDirectory(dir, "run"), 60), Analyses::ofRun));
            }
            List<Finding> answer = Comparisons.of(sides, Sentences.ENGLISH).answer();
            assertThat(answer.get(1).figures()).containsEntry("part", "c");
            assertThat(((Finding) answer.get(1).figures().get("change")).figures())
                    .containsEntry("conclusion", "lower");
            falseAlarms += answer.get(2).kind() == Kind.DIFFERENCE ? 1 : 0;
        }
        assertThat(falseAlarms).isLessThanOrEqualTo(1);
    }
}
