package dvdstore.driver;

import dvdstore.report.Second;
import dvdstore.report.Tally;
import dvdstore.report.analysis.internal.RatioSeries;
import dvdstore.report.analysis.internal.Steadiness;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Steady;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells from the warm-up's seconds when every target's load has become steady. */
final class AutoWarmUp {
    private static final int JUDGE_EVERY = 5;

    /** With a wider margin than this, even a large drift of OPM could hide in the noise. */
    private static final double WIDEST_MARGIN_PERCENT = 20;

    /** At a set rate OPM is level from the start, so the response time must have nearly settled too, however noisy it is. */
    private static final double MOST_MEAN_DRIFT_PERCENT = 15;

    private record Load(double orders, double millis) {}

    private final int rampSeconds;
    private final List<List<Load>> seconds = new ArrayList<>();

    AutoWarmUp(double rampSeconds) {
        this.rampSeconds = (int) Math.ceil(rampSeconds);
    }

    /** Takes the next second. The later half of the warm-up is judged, so a slow climb needs an ever longer level stretch. */
    boolean isSteadyAfter(List<Second> targets) {
        seconds.add(targets.stream()
                .map(second -> {
                    double orders = (double) second.tally().get(Tally.Orders.COMPLETED);
                    return new Load(orders, orders * second.orderTimes().getMean());
                })
                .toList());
        int loaded = seconds.size() - rampSeconds;
        if (loaded <= Steadiness.FEWEST_SECONDS || seconds.size() % JUDGE_EVERY != 0) {
            return false;
        }
        List<List<int[]>> window = List.of(List.of(
                IntStream.range(seconds.size() - Math.max(Steadiness.FEWEST_SECONDS, loaded / 2), seconds.size())
                        .toArray()));
        Steady total = judge(window, 0, targets.size(), 1);
        Stream<Steady> each = IntStream.range(0, targets.size()).mapToObj(n -> judge(window, n, n + 1, targets.size()));
        return !Objects.equals(total.verdict(), false)
                && Math.abs(total.driftPercent()) <= Change.MATTERS_PERCENT
                && total.marginPercent() <= WIDEST_MARGIN_PERCENT
                && Math.abs(total.mean().changePercent()) <= MOST_MEAN_DRIFT_PERCENT
                && each.noneMatch(own -> Objects.equals(own.verdict(), false));
    }

    private Steady judge(List<List<int[]>> window, int fromTarget, int toTarget, int tests) {
        Function<ToDoubleFunction<Load>, IntToDoubleFunction> sum =
                figure -> second -> seconds.get(second).subList(fromTarget, toTarget).stream()
                        .mapToDouble(figure)
                        .sum();
        IntToDoubleFunction orders = sum.apply(Load::orders);
        return Steadiness.judge(
                window,
                new RatioSeries(orders, second -> 1),
                new RatioSeries(sum.apply(Load::millis), orders),
                tests,
                Change.MATTERS_PERCENT);
    }
}
