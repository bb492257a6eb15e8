package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.ComparisonResult;
import dvdstore.report.analysis.internal.Comparisons;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Verdict;
import dvdstore.report.view.ComparisonReport;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {

    @TempDir
    Path dir;

    @Test
    void givesVerdictsAndWarnsOfOtherSettings() throws IOException {
        Random random = new Random(1);
        MadeUpRun faster = new MadeUpRun(s -> 145 + random.nextInt(11));
        faster.threads = 8;
        List<Compared> sides = List.of(
                Analyses.toCompare(
                        "base",
                        new MadeUpRun(s -> 95 + random.nextInt(11)).write(dir.resolve("1"), 60),
                        Analyses::ofRun),
                Analyses.toCompare(
                        "same",
                        new MadeUpRun(s -> 95 + random.nextInt(11)).write(dir.resolve("2"), 60),
                        Analyses::ofRun),
                Analyses.toCompare("faster", faster.write(dir.resolve("3"), 60), Analyses::ofRun),
                Analyses.toCompare("short", new MadeUpRun(s -> 10).write(dir.resolve("4"), 8), Analyses::ofRun));
        ComparisonResult comparison = Comparisons.of(sides, Sentences.ENGLISH);
        assertThat(comparison.differences())
                .filteredOn(difference -> difference.quantity() == Quantity.OPM)
                .extracting(difference -> difference.change().verdict())
                .containsExactly(Verdict.UNCLEAR, Verdict.HIGHER, Verdict.TOO_LITTLE_DATA);
        assertThat(comparison.warnings())
                .containsExactly(
                        Kind.MISMATCH
                                .of("threads", "setting", null, "4", "8", "base")
                                .about(Finding.Scope.RESULT, "faster"),
                        Kind.MISMATCH
                                .of("duration", "setting", null, "60 s", "8 s", "base")
                                .about(Finding.Scope.RESULT, "short"));
    }

    private Compared side(String name, MadeUpRun run, int seconds) throws IOException {
        return Analyses.toCompare(name, run.write(Files.createTempDirectory(dir, name), seconds), Analyses::ofRun);
    }

    @Test
    void atASetRateTheMarginOfAResponseTimeComesFromItsOwnSwings() throws IOException {
        Random random = new Random(1);
        int different = 0;
        for (int trial = 0; trial < 30; trial++) {
            List<Compared> sides = new ArrayList<>();
            for (String name : List.of("one", "other")) {
                double[] swing = Swings.of(random, 95, 0.97, 0.1);
                MadeUpRun run = new MadeUpRun(s -> 2);
                run.micros = (second, order) -> (int) (1_000 * swing[second + 5]);
                sides.add(side(name, run, 90));
            }
            different += Comparisons.of(sides, Sentences.ENGLISH)
                                    .differences()
                                    .get(1)
                                    .change()
                                    .verdict()
                            == Verdict.UNCLEAR
                    ? 0
                    : 1;
        }
        assertThat(different).isLessThanOrEqualTo(2);
    }

    @Test
    void aUsedStoreIsNotComparedWithAFreshOneInSilence() throws IOException {
        List<Compared> sides = new ArrayList<>();
        for (long orders : new long[] {0, 0, 3}) {
            MadeUpRun run = new MadeUpRun(s -> 10);
            run.earlierOrders = orders;
            sides.add(side("run" + sides.size(), run, 5));
        }
        assertThat(Comparisons.of(sides, Sentences.ENGLISH).warnings())
                .containsExactly(Kind.USED_STORE
                        .of(0L, 3L, false, "run0")
                        .about(Finding.Scope.RESULT, "run2")
                        .about(Finding.Scope.TARGET, "a"));
    }

    @Test
    void twoSearchesArePairedAtTheirMaxima() throws IOException {
        List<Compared> sides = new ArrayList<>();
        for (int threads : new int[] {6, 12}) {
            MadeUpRun run = new MadeUpRun(s -> 10 * threads);
            run.threads = threads;
            ResultFolder folder = new ResultFolder(dir.resolve("search" + threads));
            List<Sweep.Point> points = new ArrayList<>();
            for (int load : new int[] {threads - 1, threads}) {
                String label = load + " threads";
                points.add(ReleasedSweepMethods.point(
                        Sweep.Kind.FIND_MAX,
                        points,
                        label,
                        load,
                        false,
                        Map.of(
                                label,
                                Analyses.ofRun(run.write(folder.path().resolve(label), 20))
                                        .result())));
            }
            SweepFile.of(new Sweep(1, Sweep.Kind.FIND_MAX, true, "", threads + " threads", points, List.of(), Map.of()))
                    .save(folder);
            sides.add(Analyses.toCompare("search" + threads, folder, Analyses::ofRun));
        }
        ComparisonResult comparison = Comparisons.of(sides, Sentences.ENGLISH);
        assertThat(comparison.differences().get(0))
                .extracting(
                        ComparisonResult.Difference::point,
                        difference -> difference.change().changePercent())
                .containsExactly("the maximum", 100.0);
        assertThat(comparison.warnings()).isEmpty();
    }

    @Test
    void aShardIsNotComparedWithAWholeRun() throws IOException {
        MadeUpRun shard = new MadeUpRun(s -> 5);
        shard.settings.put("shard", "0/2");
        List<Compared> sides = List.of(side("whole", new MadeUpRun(s -> 10), 5), side("shard", shard, 5));
        assertThatThrownBy(() -> Comparisons.of(sides, Sentences.ENGLISH))
                .isInstanceOf(ResultException.class)
                .hasMessageContaining("ds merge");
    }

    @Test
    void anUnfinishedSweepIsNamedInTheAnswer() throws IOException {
        Compared whole = side("whole", new MadeUpRun(s -> 10), 5);
        List<Compared> sides = List.of(whole, new Compared("half", whole.points(), false));
        assertThat(Comparisons.of(sides, Sentences.ENGLISH).answer())
                .contains(Kind.SWEEP_UNFINISHED.of(1L).about(Finding.Scope.RESULT, "half"));
    }

    @Test
    @SuppressWarnings("deprecation")
    void theReleasedClassesStillCompareAndWrite() throws IOException {
        List<Comparison.Side> sides = new ArrayList<>();
        for (int orders : new int[] {10, 20}) {
            ResultFolder sweep = new ResultFolder(dir.resolve("sweep" + orders));
            Result run =
                    new Analysis(new MadeUpRun(s -> orders).write(sweep.path().resolve("run"), 30)).result();
            Sweep.Point point =
                    Sweep.Point.of(Sweep.Kind.THREADS, List.of(), "4 threads", 4, false, Map.of("run", run));
            new Sweep(1, Sweep.Kind.THREADS, true, "", "", List.of(point), List.of(), Map.of()).write(sweep);
            assertThat(sweep.path().resolve("sweep.csv")).content().contains("4 threads,4,1,1,true," + 60 * orders);
            sides.add(Comparison.Side.read("at " + orders, sweep));
        }
        Comparison comparison = Comparison.of(sides);
        ComparisonReport.write(new ResultFolder(dir), sides, comparison);
        assertThat(comparison.differences().get(0).verdict()).isEqualTo(Comparison.Verdict.HIGHER);
        assertThat(Json.parse(Files.readString(dir.resolve("compare.json")), Comparison.class)
                        .differences())
                .extracting(Comparison.Difference::figure, Comparison.Difference::verdict)
                .startsWith(tuple(Comparison.OPM, Comparison.Verdict.HIGHER));
        assertThat(ComparisonReport.answer(comparison)).startsWith("at 20 at 4 threads against at 10: OPM is higher");
    }

    @Test
    @SuppressWarnings("deprecation")
    void theReleasedEstimateStillHasItsMargins() {
        assertThat(Estimate.ofRepeats(10, 12, 14).marginAgainst(Estimate.ofRepeats(20, 22, 24)))
                .isCloseTo(2.776 * Math.sqrt(8.0 / 3), within(0.01));
        double[] seconds = Swings.of(new Random(1), 400, 0, 0.1);
        assertThat(Estimate.ofBlocks(1, new double[6], seconds).margin()).isBetween(0.009, 0.014);
    }

    @Test
    void ofManyResultsThoseThatDifferAreSaidAndTheRestCounted() throws IOException {
        List<Compared> sides = new ArrayList<>();
        for (int n = 0; n < 9; n++) {
            int orders = n == 8 ? 20 : 10;
            sides.add(side("run" + n, new MadeUpRun(s -> orders), 20));
        }
        List<Finding> answer = Comparisons.of(sides, Sentences.ENGLISH).answer();
        assertThat(answer.get(0).subject()).containsValue("run8");
        assertThat(answer).contains(Kind.MORE_CHANGES.of(2));
    }
}
