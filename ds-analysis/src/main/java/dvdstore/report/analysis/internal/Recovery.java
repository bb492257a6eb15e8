package dvdstore.report.analysis.internal;

import dvdstore.report.Second;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Conclusion;
import dvdstore.statistics.internal.Noise;
import dvdstore.statistics.internal.Uncertain;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * When a target was back to normal after an event.
 *
 * @param second the first whole second that is normal
 * @param took the seconds from the event's end, without the pauses between bursts; NaN if what follows is too short or too
 *     noisy to show that the load is back
 */
record Recovery(int second, double took) {
    static final int SPAN = 5;

    /** A load that has recovered cannot be this far below its baseline. */
    private static final double HIDDEN_DROP = 0.19;

    /** How far a dip has to stand out from the noise to count as one. */
    private static final double DEVIATIONS = 3;

    static final double TOLERATED_DROP = 0.1;
    private static final double USUAL_BACKLOG_PERCENTILE = 95;

    /**
     * Empty if it stayed below its baseline for all of the search.
     *
     * @param end of the event, in seconds
     */
    static Optional<Recovery> of(Timeline timeline, int target, Window baseline, double end, Window search) {
        Function<Window, int[]> activeIn = window -> window.seconds()
                .filter(second -> timeline.isActive(target, second))
                .toArray();
        double[] usual = IntStream.of(activeIn.apply(baseline))
                .mapToDouble(second -> timeline.orders(target, second))
                .toArray();
        int[] active = activeIn.apply(search);
        double mean = StatUtils.mean(usual);
        double[] shares = IntStream.of(active)
                .mapToDouble(second -> timeline.orders(target, second) / mean)
                .toArray();
        double[] before = DoubleStream.of(usual).map(orders -> orders / mean).toArray();
        Noise noise = new Noise(before, 1);
        int dipEnd = dipEnd(shares, noise);
        Uncertain level = new Uncertain(
                StatUtils.mean(shares, dipEnd, shares.length - dipEnd),
                noise.ofMeans(usual.length, shares.length - dipEnd));
        Change rest = Change.of(
                level,
                // Any one target decides for the event, so they share the risk.
                1 - (1 - Uncertain.CONFIDENCE) / timeline.targets().count(),
                0);
        OptionalInt back = opmBack(shares, dipEnd, mean, Math.sqrt(StatUtils.variance(before)));
        boolean low = rest.changePercent() < -100 * TOLERATED_DROP;
        if (back.isEmpty() || (low && rest.conclusion() == Conclusion.LOWER)) {
            return Optional.empty();
        }
        int second = back.getAsInt() == 0 ? search.from() : active[back.getAsInt()];
        // At a set rate, orders that are missing show in the backlog.
        if (timeline.backlog(target, second).isEmpty()) {
            if (low || !(Change.percent(level.low(Uncertain.CONFIDENCE)) > -100 * HIDDEN_DROP)) {
                return Optional.of(new Recovery(second, Double.NaN));
            }
            return Optional.of(new Recovery(second, timeline.activeSeconds(target, new Window(search.from(), second))));
        }
        return backlogGone(timeline, target, baseline, second == search.from() ? end : second, search.to()).stream()
                .mapToObj(gone -> {
                    Window waited = new Window(search.from(), (int) gone);
                    int paused = waited.length() - timeline.activeSeconds(target, waited);
                    return new Recovery(Math.max(second, (int) Math.ceil(gone)), Math.max(0, gone - end - paused));
                })
                .findFirst();
    }

    /** The change point behind a dip (Page's cumulative sum), or 0 if the start is not clearly lower than the rest. */
    private static int dipEnd(double[] shares, Noise noise) {
        int end = 0;
        double most = 0;
        double missing = 0;
        for (int length = 1; length <= shares.length - Math.min(SPAN, (shares.length + 1) / 2); length++) {
            missing += 1 - TOLERATED_DROP - shares[length - 1];
            end = missing > most ? length : end;
            most = Math.max(most, missing);
        }
        int rest = shares.length - end;
        double rise = end == 0 ? 0 : StatUtils.mean(shares, end, rest) - StatUtils.mean(shares, 0, end);
        double deviation = end == 0 ? 0 : Math.sqrt(noise.ofMeans(end, rest).value());
        return rise <= DEVIATIONS * deviation ? 0 : end;
    }

    /** The first second that has the baseline's orders, and starts five that have: to within 10%, or the baseline's own noise. */
    private static OptionalInt opmBack(double[] shares, int first, double usualOrders, double deviation) {
        BiPredicate<Integer, Integer> isUsual = (from, count) -> {
            double share = StatUtils.mean(shares, from, count);
            return (share > 0 || usualOrders * count < 1)
                    && share >= 1 - Math.max(TOLERATED_DROP, 2 * deviation / Math.sqrt(count));
        };
        int span = Math.min(SPAN, shares.length - first);
        return IntStream.rangeClosed(first, shares.length - span)
                .filter(n -> isUsual.test(n, 1) && isUsual.test(n, span))
                .findFirst();
    }

    /** The first moment at which no more orders were open than is usual in the baseline. */
    private static OptionalDouble backlogGone(Timeline timeline, int target, Window baseline, double from, int to) {
        int samples = Second.BACKLOG_SAMPLES;
        double[] open = baseline.seconds()
                .filter(second -> timeline.isActive(target, second))
                .mapToObj(second -> timeline.backlog(target, second))
                .flatMap(List::stream)
                .mapToDouble(count -> count)
                .toArray();
        double usual = StatUtils.percentile(open, USUAL_BACKLOG_PERCENTILE) + 1;
        int first = Math.max(0, (int) (from * samples));
        return IntStream.range(first, to * samples)
                .filter(tenth -> timeline.backlog(target, tenth / samples).get(tenth % samples) <= usual)
                // A sample is taken at the end of its tenth, so the backlog went somewhere within that.
                .mapToDouble(tenth -> tenth == first ? from : (tenth + 0.5) / samples)
                .findFirst();
    }
}
