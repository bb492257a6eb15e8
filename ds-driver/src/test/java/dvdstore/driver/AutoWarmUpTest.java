package dvdstore.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.report.Second;
import dvdstore.report.Tally;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class AutoWarmUpTest {
    /** The second after which the load is called steady, or -1. */
    private static int steadyAfter(IntUnaryOperator orders, IntUnaryOperator micros) {
        AutoWarmUp warmUp = new AutoWarmUp(1);
        return IntStream.range(0, 600)
                .filter(elapsed -> {
                    Tally tally = new Tally(0);
                    tally.add(Tally.Orders.COMPLETED, orders.applyAsInt(elapsed));
                    Histogram times = Second.histogram();
                    times.recordValue(micros.applyAsInt(elapsed));
                    return warmUp.isSteadyAfter(List.of(new Second(elapsed, 0, 1, tally, times, Map.of())));
                })
                .findFirst()
                .orElse(-1);
    }

    @Test
    void aLevelLoadIsMeasuredSoon() {
        assertThat(steadyAfter(s -> 100 + s % 3, s -> 1_000)).isEqualTo(24);
    }

    @Test
    void aRisingLoadIsMeasuredOnlyOnceItHasLevelled() {
        Random random = new Random(1);
        IntToDoubleFunction share = s -> 1 - 0.6 * Math.exp(-s / 40.0);
        int after = steadyAfter(s -> (int) (share.applyAsDouble(s) * (1_000 + 40 * random.nextGaussian())), s -> 1_000);
        assertThat(share.applyAsDouble(after)).isBetween(0.97, 0.9999);
    }

    @Test
    void atASetRateTheResponseTimeMustSettleAndADeadTargetNeverDoes() {
        assertThat(steadyAfter(s -> 100, s -> Math.max(1_000, 2_000 - 20 * s))).isBetween(60, 110);
        assertThat(steadyAfter(s -> 0, s -> 0)).isNegative();
    }
}
