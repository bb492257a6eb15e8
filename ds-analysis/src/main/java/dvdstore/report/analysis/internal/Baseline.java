package dvdstore.report.analysis.internal;

import dvdstore.report.Millis;
import dvdstore.report.Result;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.statistics.internal.ChangePoints;
import dvdstore.statistics.internal.Noise;
import dvdstore.statistics.internal.Uncertain;
import dvdstore.statistics.internal.Variance;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** Some targets before an event, and how the time during and after it differs from that. */
final class Baseline {

    /** A shorter period does not show a noise of its own, beyond that of its single orders. */
    private static final int OWN_NOISE_SECONDS = 15;

    private static final int TELLS_TREND_SECONDS = 60;

    /** @param slope the relative change in a second, as far as it has to be allowed for */
    private record Swings(Noise noise, double slope) {}

    private final Measures measures;
    private final EventWindows event;
    private final List<Integer> targets;
    private final double confidence;

    private final Slice before;
    private final Result.Period period;
    private final Map<Figure, Swings> swings = new EnumMap<>(Figure.class);

    Baseline(Measures measures, EventWindows event, List<Integer> targets, double confidence) {
        this.confidence = confidence;
        this.measures = measures;
        this.event = event;
        this.targets = targets;

        before = Slice.before(targets, event);
        period = period(event.before(), before, Map.of());
    }

    Result.Period period() {
        return period;
    }

    /**
     * @param orders those whose response times count
     * @param allowForTrend false to judge the level alone, whatever brought it about
     */
    Result.Period against(Window window, Slice orders, boolean allowForTrend) {
        Result.Period later = period(window, orders, Map.of());
        Map<String, Change> changes = new LinkedHashMap<>();
        Timeline timeline = measures.timeline();
        boolean comparable = event.comparable().containsAll(targets)
                && targets.stream()
                        .allMatch(target -> EventWindows.hasOneLoad(timeline, target, event.before(), window));
        for (Figure figure : Figure.values()) {
            double ratio = comparable ? later.value(figure) / period.value(figure) : Double.NaN;
            // What is left of an earlier event cannot be told from this one's effect.
            boolean judged =
                    Double.isFinite(ratio) && event.unrecovered().isEmpty() && (ratio > 0 || figure == Figure.OPM);
            Change bare = Change.of(Uncertain.single(ratio), confidence, measures.matters());
            changes.put(figure.key(), judged ? change(figure, ratio, window, orders, allowForTrend) : bare);
        }
        return period(window, orders, changes);
    }

    private Result.Period period(Window window, Slice orders, Map<String, Change> changes) {
        ToDoubleFunction<Figure> percent =
                figure -> changes.getOrDefault(figure.key(), Change.UNKNOWN).changePercent();
        double opm = measures.opmWhileActive(targets, window);
        // With one of the targets idle, the others' times would pass for those of all.
        Millis millis =
                Double.isNaN(opm) ? Latencies.NONE : measures.latencies().in(orders);
        return new Result.Period(
                window.from(),
                window.to(),
                opm,
                millis,
                Double.isNaN(opm) ? Double.NaN : measures.resources().cpuMillisPerOrder(targets, window),
                percent.applyAsDouble(Figure.OPM),
                percent.applyAsDouble(Figure.MEAN),
                percent.applyAsDouble(Figure.P99),
                percent.applyAsDouble(Figure.CPU),
                changes);
    }

    /** The noise of both periods, and as far as the baseline's own trend would have carried the figure by then. */
    private Change change(Figure figure, double ratio, Window window, Slice orders, boolean allowForTrend) {
        Window baseline = event.before();
        int baselineSeconds = activeSeconds(baseline);
        int seconds = activeSeconds(window);
        if (ratio == 0) {
            // No order at all: by the rule of three, the true count is below three.
            double high = Change.percent(3 / (period.opm() / 60 * seconds));
            return Change.of(-100, -100, baselineSeconds < Noise.FEWEST_VALUES ? Double.NaN : high, measures.matters());
        }
        Swings usual = swings.computeIfAbsent(figure, this::swings);
        Distribution then = measures.latencies().distribution(before);
        double sampling = measures.samplingVariance(figure, before) * baselineSeconds;
        // A mean's series shows its sampling noise already, and an outlier of the baseline must not count twice.
        ToDoubleFunction<Integer> least = length -> figure == Figure.MEAN ? 0 : sampling / length;
        Variance own = ownVariance(figure, window, orders);
        Variance expected = then.ofFigure(figure, usual.noise.ofMeans(seconds).atLeast(least.applyAsDouble(seconds)));
        Variance extra =
                own.value() > expected.value() ? own.times(1 - expected.value() / own.value()) : Variance.known(0);
        IntFunction<Variance> noise = length -> {
            Variance both = usual.noise
                    .ofMeans(length, seconds)
                    .atLeast(least.applyAsDouble(length) + least.applyAsDouble(seconds));
            return then.ofFigure(figure, both).plus(extra);
        };
        double distance = (window.from() + window.to() - baseline.from() - baseline.to()) / 2.0;
        Variance trend = then.ofFigure(figure, Variance.known(allowForTrend ? Math.pow(usual.slope * distance, 2) : 0));

        Uncertain change = new Uncertain(ratio, noise.apply(baselineSeconds).plus(trend));
        return Settling.byBaseline(change, baselineSeconds, seconds, noise, confidence, measures.matters());
    }

    private Swings swings(Figure figure) {

        double[] residuals = measures.series(figure, before).residuals(List.of(allActive(event.before())));
        SimpleRegression line = new SimpleRegression();
        IntStream.range(0, residuals.length).forEach(n -> line.addData(n, residuals[n]));
        double[] aroundLine = IntStream.range(0, residuals.length)
                .mapToDouble(n -> residuals[n] - line.predict(n))
                .toArray();
        double drift = line.getSlope() * residuals.length;
        double chance =
                Noise.aroundLine(aroundLine, 2).ofDrift(residuals.length).value();
        // A short baseline can hide a trend in its noise. In a long one, as much as chance would give is no trend.
        double clear = Math.max(0, drift * drift + (residuals.length < TELLS_TREND_SECONDS ? chance / 4 : -chance));
        return new Swings(
                new Noise(residuals, 1), Math.sqrt(clear) / event.before().length());
    }

    /** A stall or a change of level within the period is what the event did, and not noise. */
    private Variance ownVariance(Figure figure, Window window, Slice orders) {
        double[] residuals = measures.series(figure, orders).residuals(List.of(allActive(window)));
        Variance variance = residuals.length < OWN_NOISE_SECONDS
                ? Variance.known(0)
                : new ChangePoints(residuals, List.of(), 1).noise().ofMeans(residuals.length);
        return measures.latencies()
                .distribution(orders)
                .ofFigure(figure, variance.atLeast(measures.samplingVariance(figure, orders)));
    }

    private int activeSeconds(Window window) {
        IntStream each = targets.stream().mapToInt(target -> measures.timeline().activeSeconds(target, window));
        return Math.max(1, each.min().orElse(0));
    }

    private int[] allActive(Window window) {
        return window.seconds()
                .filter(second ->
                        targets.stream().allMatch(target -> measures.timeline().isActive(target, second)))
                .toArray();
    }
}
