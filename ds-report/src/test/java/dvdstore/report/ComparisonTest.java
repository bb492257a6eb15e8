package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.Comparisons;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.RunAnalysis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static final int TRIALS = 2_000;

    @TempDir
    Path dir;

    /** Each second keeps so much of the last one's deviation. */
    private static Estimate noisyRun(Random random, int seconds, double memory, double level) {
        double[] series = new double[seconds];
        double deviation = random.nextGaussian();
        for (int i = 0; i < seconds; i++) {
            deviation = memory * deviation + Math.sqrt(1 - memory * memory) * random.nextGaussian();
            series[i] = level + 5 * deviation;
        }
        double[] blocks = Estimate.blocks(new Window(0, seconds), 1).stream()
                .mapToDouble(block -> Arrays.stream(series, block.from(), block.to())
                        .average()
                        .orElseThrow())
                .toArray();
        return Estimate.ofBlocks(Arrays.stream(series).average().orElseThrow(), blocks, series);
    }

    private static double calledDifferent(Supplier<Estimate> one, Supplier<Estimate> other) {
        return IntStream.range(0, TRIALS)
                .map(trial -> {
                    Estimate a = one.get();
                    Estimate b = other.get();
                    return Math.abs(a.value() - b.value()) > a.marginAgainst(b) ? 1 : 0;
                })
                .average()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({"300, 0", "300, 0.5", "300, 0.9", "300, 0.97", "60, 0.8", "30, 0.5"})
    void equalSystemsDifferNoMoreOftenThanTheConfidenceAllows(int seconds, double memory) {
        Random random = new Random(1);
        Supplier<Estimate> system = () -> noisyRun(random, seconds, memory, 100);
        assertThat(calledDifferent(system, system)).isLessThanOrEqualTo(1 - Estimate.CONFIDENCE);
    }

    @Test
    void soDoRepeats() {
        Random random = new Random(1);
        Supplier<Estimate> system = () -> Estimate.ofRepeats(
                DoubleStream.generate(random::nextGaussian).limit(3).toArray());
        assertThat(calledDifferent(system, system)).isLessThanOrEqualTo(1 - Estimate.CONFIDENCE);
    }

    @Test
    void aRealDifferenceIsFound() {
        Random random = new Random(1);
        assertThat(calledDifferent(() -> noisyRun(random, 300, 0.5, 100), () -> noisyRun(random, 300, 0.5, 104)))
                .isGreaterThan(0.95);
    }

    @Test
    void theMarginIsWelchs() {
        assertThat(Estimate.ofRepeats(10, 12, 14).marginAgainst(Estimate.ofRepeats(20, 22, 24)))
                .isCloseTo(2.776 * Math.sqrt(8.0 / 3), within(0.01));
    }

    @Test
    void givesVerdictsAndWarnsOfOtherSettings() throws IOException {
        Random random = new Random(1);
        MadeUpRun faster = new MadeUpRun(s -> 145 + random.nextInt(11));
        faster.threads = 8;
        List<Compared> sides = List.of(
                Compared.read("base", new MadeUpRun(s -> 95 + random.nextInt(11)).write(dir.resolve("1"), 60)),
                Compared.read("same", new MadeUpRun(s -> 95 + random.nextInt(11)).write(dir.resolve("2"), 60)),
                Compared.read("faster", faster.write(dir.resolve("3"), 60)),
                Compared.read("short", new MadeUpRun(s -> 10).write(dir.resolve("4"), 8)));
        Comparison comparison = Comparisons.of(sides);
        assertThat(comparison.differences())
                .filteredOn(difference -> difference.figure().equals(Comparison.OPM))
                .extracting(Comparison.Difference::verdict)
                .containsExactly(
                        Comparison.Verdict.UNCLEAR, Comparison.Verdict.HIGHER, Comparison.Verdict.TOO_LITTLE_DATA);
        assertThat(comparison.warnings())
                .containsExactly(
                        "base and faster differ in threads (4 and 8).",
                        "base and short differ in duration (60 s and 8 s).");
    }

    private Compared side(String name, MadeUpRun run, int seconds) throws IOException {
        return Compared.read(name, run.write(Files.createTempDirectory(dir, name), seconds));
    }

    @Test
    void atASetRateTheMarginOfAResponseTimeComesFromItsOwnSwings() throws IOException {
        Random random = new Random(1);
        int different = 0;
        for (int trial = 0; trial < 30; trial++) {
            List<Compared> sides = new ArrayList<>();
            for (String name : List.of("one", "other")) {
                double[] swing = Noise.of(random, 95, 0.97, 0.1);
                MadeUpRun run = new MadeUpRun(s -> 2);
                run.micros = (second, order) -> (int) (1_000 * swing[second + 5]);
                sides.add(side(name, run, 90));
            }
            different += Comparisons.of(sides).differences().get(1).verdict() == Comparison.Verdict.UNCLEAR ? 0 : 1;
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
        assertThat(Comparisons.of(sides).warnings())
                .singleElement()
                .asString()
                .contains("run0 and run2", "earlier runs had left in a (0 and 3");
    }

    @Test
    void twoSearchesArePairedAtTheirMaxima() throws IOException {
        List<Compared> sides = new ArrayList<>();
        for (int threads : new int[] {6, 12}) {
            MadeUpRun run = new MadeUpRun(s -> 10 * threads);
            run.threads = threads;
            ResultFolder folder = new ResultFolder(dir.resolve("search" + threads));
            List<Sweep.Point> points = new ArrayList<>();
            for (String label : List.of(threads - 1 + " threads", threads + " threads")) {
                points.add(Points.of(
                        Sweep.Kind.FIND_MAX,
                        points,
                        label,
                        threads,
                        false,
                        Map.of(label, new RunAnalysis(run.write(folder.path().resolve(label), 20)).result())));
            }
            new Sweep(1, Sweep.Kind.FIND_MAX, true, "", threads + " threads", points, List.of(), Map.of())
                    .write(folder);
            sides.add(Compared.read("search" + threads, folder));
        }
        Comparison comparison = Comparisons.of(sides);
        assertThat(comparison.differences().get(0))
                .extracting(Comparison.Difference::point, Comparison.Difference::changePercent)
                .containsExactly("the maximum", 100.0);
        assertThat(comparison.warnings()).isEmpty();
    }
}
