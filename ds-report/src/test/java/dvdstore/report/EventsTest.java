package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.Excerpt;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.format.internal.StallLog;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.LongStall;
import dvdstore.report.internal.Stall;
import dvdstore.report.internal.Step;
import dvdstore.report.internal.Verdict;
import dvdstore.report.view.RunReport;
import dvdstore.report.view.internal.Analyses;
import dvdstore.report.view.internal.ReleasedSweepMethods;
import dvdstore.report.view.internal.Sentences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures of events, on timelines whose answers are known. */
class EventsTest {
    @TempDir
    Path dir;

    private ResultFolder write(MadeUpRun run, int seconds, double... times) throws IOException {
        ResultFolder folder = run.write(Files.createTempDirectory(dir, "run"), seconds);
        for (int i = 0; i < times.length; i += 2) {
            Events.add(folder, MadeUpRun.START, new Events.Event("e" + i, times[i], times[i + 1], "", null, ""));
        }
        return folder;
    }

    private Result analyse(MadeUpRun run, int seconds, double... times) throws IOException {
        return Analyses.ofRun(write(run, seconds, times)).result();
    }

    private static boolean isChange(Change change) {
        return change.verdict() == Verdict.HIGHER || change.verdict() == Verdict.LOWER;
    }

    /** Forty runs with four events each, every one behind a baseline of its own. */
    @ParameterizedTest
    @CsvSource({"12, 1, 0, 0", "30, 10, 0.8, 0", "20, 10, 0.3, 0.006"})
    void anEventThatDoesNothingIsCalledAChangeNoMoreOftenThanTheConfidenceAllows(
            int baseline, int length, double memory, double driftEachSecond) throws IOException {
        int every = baseline + length;
        int count = 160;
        Random random = new Random(1);
        List<Result.Event> events = new ArrayList<>();
        while (events.size() < count) {
            double[] swing = Swings.of(random, 4 * every + 5, memory, 0.05);
            IntToDoubleFunction speed = s -> swing[s + 5] * (1 + driftEachSecond * s);
            MadeUpRun run = new MadeUpRun(s -> (int) Math.round(25 * speed.applyAsDouble(s)));
            run.micros = (second, order) ->
                    (int) (200 * Math.exp(0.5 * random.nextGaussian()) / speed.applyAsDouble(second));
            double[] times = IntStream.range(0, 4)
                    .flatMap(n -> IntStream.of(n * every + baseline, (n + 1) * every))
                    .asDoubleStream()
                    .toArray();
            events.addAll(analyse(run, 4 * every, times).events());
        }
        for (Figure figure : List.of(Figure.OPM, Figure.MEAN, Figure.P95, Figure.P99)) {
            List<Change> judged = events.stream()
                    .map(event -> event.during().change(figure))
                    .filter(change -> Double.isFinite(change.marginPercent()))
                    .toList();
            assertThat(judged).hasSizeGreaterThan(count * 9 / 10);
            assertThat(judged)
                    .as(figure.key())
                    .filteredOn(EventsTest::isChange)
                    .hasSizeLessThanOrEqualTo(judged.size() / 20);
        }
    }

    @Test
    void aRealChangeIsFoundThroughNoise() throws IOException {
        double[] swing = Swings.of(new Random(1), 205, 0.5, 0.05);
        Result.Event event = analyse(
                        new MadeUpRun(s -> (int) (swing[s + 5] * (s >= 120 && s < 150 ? 85 : 100))), 200, 120, 150)
                .events()
                .get(0);
        assertThat(event.during().change(Figure.OPM).verdict()).isEqualTo(Verdict.LOWER);
        assertThat(event.after().change(Figure.OPM).verdict()).isEqualTo(Verdict.UNCLEAR);
    }

    @Test
    void aTotalAndItsChangeCoverTheSameTargets() throws IOException {
        MadeUpRun run = new MadeUpRun(s -> 10);
        run.micros = (second, order) -> second >= 20 && second < 40 ? 2_000 : 1_000;
        run.targets.put("neighbour", s -> s >= 19 && s < 40 ? 500 : -1);
        run.microsOf.put(1, (second, order) -> 1_500);
        RunAnalysis analysis = Analyses.ofRun(write(run, 60, 20, 40));
        Result result = analysis.result();
        Result.Event event = result.events().get(0);
        assertThat(event.during().meanChangePercent()).isEqualTo(100);
        assertThat(event.targets()).extracting(Result.TargetImpact::inTotal).containsExactly(true, false);
        assertThat(event.targets().get(1).impact().during().value(Figure.MEAN)).isEqualTo(1.5);
        assertThat(event.targets().get(1).opmChangePercent()).isNaN();
        assertThat(analysis.warnings())
                .contains(Kind.TARGETS_LEFT_OUT.of(List.of("neighbour")).about(Finding.Scope.EVENT, "e0"));
    }

    @Test
    void aSlowTargetThatPausedInTheBaselineIsNoChangeOfTheTotal() throws IOException {
        MadeUpRun run = new MadeUpRun(s -> 10);
        run.targets.put("bursty", s -> s % 40 < 20 ? 10 : -1);
        run.microsOf.put(1, (second, order) -> 2_000);
        assertThat(analyse(run, 80, 40, 60).events().get(0).during().meanChangePercent())
                .isZero();
    }

    @Test
    void aLevelRunIsNotToldThatItHadNotRecovered() throws IOException {
        assertThat(Found.only(write(new MadeUpRun(s -> 100), 60, 20, 25, 30, 35)))
                .isEqualTo(Kind.DISTANT_BASELINE.of(0, 20, null, 10).about(Finding.Scope.EVENT, "e2"));
    }

    @Test
    void whatIsLeftOfAnEarlierEventGetsNoVerdict() throws IOException {
        RunAnalysis analysis = Analyses.ofRun(write(new MadeUpRun(s -> s < 20 ? 100 : 60), 80, 20, 25, 50, 55));
        Result result = analysis.result();
        assertThat(result.events().get(1).during().change(Figure.OPM).verdict()).isEqualTo(Verdict.TOO_LITTLE_DATA);
        assertThat(analysis.warnings())
                .contains(Kind.DISTANT_BASELINE.of(0, 20, "e0", 10).about(Finding.Scope.EVENT, "e2"));
    }

    @Test
    void aStallBelongsToItsEventOrIsReportedAsUnmarked() throws IOException {
        ResultFolder folder = write(new MadeUpRun(s -> 100), 60, 20.6, 20.95);
        StallLog.append(
                folder,
                folder.info(),
                List.of(
                        new Stall(0, -1.5, -1.5, 0.05),
                        new Stall(0, 20.6, 20.62, 20.92),
                        new Stall(0, 40, 40, 40.4),
                        new Stall(0, 40, 40, 40.7)));
        Result result = RunReport.write(folder);
        assertThat(result.longestStallMillis()).isCloseTo(700, within(0.01));
        assertThat(result.events().get(0).longestStallMillis()).isCloseTo(300, within(0.01));
        assertThat(result.stalls()).extracting(LongStall::event).containsExactly(null, "e0");
        Finding unmarked = Found.only(folder);
        assertThat(unmarked.kind()).isEqualTo(Kind.UNMARKED_STALL);
        assertThat(unmarked.number("start")).isEqualTo(40);
        assertThat(unmarked.number("millis")).isCloseTo(700, within(0.01));
    }

    @Test
    void aFailedCommandIsSaidWhereverItsFiguresAreAndCanFailALimit() throws IOException {
        MadeUpRun run = new MadeUpRun(s -> 100);
        run.qos = List.of("failedEvents<1");
        ResultFolder folder = write(run, 40);
        Events.add(folder, MadeUpRun.START, new Events.Event("move", 20, 21, "govc", 2, ""));
        Result result = RunReport.write(folder);
        assertThat(result.qosMet()).isFalse();
        assertThat(folder.report()).content().contains("FAILED with status 2", "Event: move (its command FAILED)");
        assertThat(ReleasedSweepMethods.point(Sweep.Kind.THREADS, List.of(), "", 1, false, Map.of("", result))
                        .verdict())
                .contains("an event FAILED");
    }

    @Test
    void anEventThatNeverFinishedCountsAsFailed() throws IOException {
        MadeUpRun run = new MadeUpRun(s -> 100);
        run.qos = List.of("failedEvents<1");
        ResultFolder folder = write(run, 40);
        Events.add(folder, MadeUpRun.START, new Events.Event("move", 20, Double.NaN, "govc", null, ""));
        assertThat(RunReport.write(folder).targets().get(0).qos())
                .containsExactly(new QosLimit.Verdict("failedEvents<1", 1, false));
    }

    @Test
    void aPartOfARunIsAResultOfItsOwn() throws IOException {
        MadeUpRun run = new MadeUpRun(s -> s < 20 ? 50 : 100);
        run.audit = new RunInfo.Audit(10, 2L, false, Map.of(39, 2L));
        ResultFolder whole = write(run, 70, 5, 6, 40, 45);
        StallLog.append(whole, whole.info(), List.of(new Stall(0, 5, 5, 6), new Stall(0, 41, 41, 41.5)));
        Result part = RunReport.write(
                Excerpt.write(RawRun.read(whole), new Window(20, 60), dir.resolve("part"), Sentences.ENGLISH));
        assertThat(part.start()).isEqualTo(MadeUpRun.START.plusSeconds(20));
        assertThat(part.figures().opm()).isEqualTo(6_000);
        assertThat(part.steady().verdict()).isTrue();
        assertThat(part.events())
                .singleElement()
                .extracting(Result.Event::start, Result.Event::longestStallMillis, Result.Event::lostOrders)
                .containsExactly(20.0, 500.0, 2L);
        assertThat(whole.path().resolve("result.json")).doesNotExist();
    }

    @Test
    void groupsHaveTheFiguresOfTheirTargetsTogetherAlsoInAnEvent() throws IOException {
        MadeUpRun run = new MadeUpRun(s -> s < 30 ? 100 : 150);
        run.targets.put("b", s -> s < 30 ? 100 : 110);
        run.targets.put("c", s -> 10);
        run.groups.putAll(Map.of("a", "heavy", "b", "heavy", "c", "light"));
        Result result = analyse(run, 60, 25, 30);
        assertThat(result.groups())
                .extracting(group ->
                        group.name() + group.targets() + group.figures().opm())
                .containsExactly("heavy[a, b]13800.0", "light[c]600.0");
        assertThat(result.events().get(0).groups())
                .extracting(group -> group.impact().after().change(Figure.OPM).changePercent())
                .containsExactly(30.0, 0.0);
    }

    @Test
    void aStepIsNeitherInABaselineNorAnEventsDoing() throws IOException {
        MadeUpRun run = new MadeUpRun(s -> s < 20 ? 50 : s < 60 ? 100 : 25);
        run.steps.put("a", List.of(new Step(0, 50), new Step(20, 100), new Step(60, 25)));
        Result.Event event = analyse(run, 80, 40, 45).events().get(0);
        assertThat(List.of(event.before().from(), event.after().to())).containsExactly(20, 60);
        assertThat(List.of(event.during().opmChangePercent(), event.after().opmChangePercent()))
                .containsOnly(0.0);
    }
}
