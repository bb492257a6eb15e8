package dvdstore.report.analysis.internal;

import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Steady;
import dvdstore.statistics.internal.ChangePoints;
import dvdstore.statistics.internal.Uncertain;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.UnivariateStatistic;
import org.apache.commons.math3.stat.descriptive.moment.Mean;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Tests whether OPM and the mean response time stay level. */
public final class Steadiness {
    public static final int FEWEST_SECONDS = 20;

    /** A load is steady only if no drift of this size could hide in its noise. */
    private static final double HIDDEN_PERCENT = 19;

    private record Course(Change drift, List<Steady.Shift> shifts, int seconds) {}

    private Steadiness() {}

    /**
     * @param epochs for each stretch between planned changes and events, its seconds, grouped by their load
     * @param tests how many such tests share the risk of one false alarm
     */
    public static Steady judge(
            List<List<int[]>> epochs, RatioSeries orders, RatioSeries times, double tests, double matters) {
        // Two figures are tested, and share the risk.
        Course opm = course(Figure.OPM, epochs, orders, 2 * tests, matters);
        Course mean = course(Figure.MEAN, epochs, times, 2 * tests, matters);
        List<Steady.Shift> shifts = Stream.concat(opm.shifts.stream(), mean.shifts.stream())
                .sorted(Comparator.comparingInt(Steady.Shift::start))
                .toList();
        Steady found = new Steady(null, opm.drift, mean.drift, opm.seconds, shifts, matters);
        if (found.conclusion().isDifference()) {
            return found.withVerdict(false);
        }
        double hidden = Math.max(HIDDEN_PERCENT, matters);
        boolean level = Stream.of(opm.drift, mean.drift)
                .allMatch(drift -> drift.lowPercent() > -hidden && drift.highPercent() < hidden);
        return level ? found.withVerdict(true) : found;
    }

    private static Course course(
            Figure figure, List<List<int[]>> epochs, RatioSeries series, double tests, double matters) {
        IntStream all = epochs.stream().flatMap(List::stream).flatMapToInt(IntStream::of);
        int end = 1 + all.max().orElse(0);
        double[] shares = new double[end];
        BitSet known = new BitSet();
        List<Integer> borders = new ArrayList<>();
        for (List<int[]> epoch : epochs) {
            borders.add(known.cardinality());
            for (int[] group : epoch) {
                double level = series.level(group);
                for (int second : group) {
                    if (level > 0 && series.base().applyAsDouble(second) > 0) {
                        known.set(second);
                        shares[second] = series.level(second) / level;
                    }
                }
            }
        }
        int[] seconds = known.stream().toArray();
        if (seconds.length < FEWEST_SECONDS) {
            return new Course(Change.UNKNOWN, List.of(), 0);
        }
        double[] levels =
                IntStream.of(seconds).mapToDouble(second -> shares[second]).toArray();
        // Both make the noise even and a small change relative. A count can be 0, which has no logarithm.
        double[] even = DoubleStream.of(levels)
                .map(share -> figure == Figure.OPM ? 2 * Math.sqrt(share) : Math.log(share))
                .toArray();
        borders.removeIf(border -> border == 0 || border >= even.length);
        ChangePoints points = new ChangePoints(even, borders.stream().distinct().toList(), tests);
        List<Steady.Shift> shifts = new ArrayList<>();
        for (ChangePoints.Shift shift : points.shifts()) {
            double percent = change(levels, shift, new Mean());
            // A dip that fills a small part of a stretch moves its mean, and not its median.
            if (Change.percent(points.leastFactor(shift)) > matters
                    && !(change(levels, shift, new Median()) * Math.signum(percent) <= matters / 2)) {
                shifts.add(new Steady.Shift(seconds[shift.at()], figure.key(), percent));
            }
        }
        return new Course(
                Change.of(points.drift(), 1 - (1 - Uncertain.CONFIDENCE) / tests, matters), shifts, even.length);
    }

    private static double change(double[] levels, ChangePoints.Shift shift, UnivariateStatistic level) {
        // A rise from nothing has no ratio, so a two-thousandth of the level stands for it.
        return Change.percent(level.evaluate(levels, shift.at(), shift.to() - shift.at())
                / Math.max(0.0005, level.evaluate(levels, shift.from(), shift.at() - shift.from())));
    }
}
