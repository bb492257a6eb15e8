package dvdstore.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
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
        List<Comparison.Side> sides = List.of(
                Comparison.Side.read("base", new MadeUpRun(s -> 95 + random.nextInt(11)).write(dir.resolve("1"), 60)),
                Comparison.Side.read("same", new MadeUpRun(s -> 95 + random.nextInt(11)).write(dir.resolve("2"), 60)),
                Comparison.Side.read("faster", faster.write(dir.resolve("3"), 60)),
                Comparison.Side.read("short", new MadeUpRun(s -> 10).write(dir.resolve("4"), 8)));
        Comparison comparison = Comparison.of(sides);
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
}
