package dvdstore.report.analysis.internal;

import dvdstore.report.RunInfo;
import dvdstore.report.Timeline;
import dvdstore.report.Totals;
import dvdstore.report.Window;
import dvdstore.report.format.internal.RawRun;
import dvdstore.report.internal.Figure;
import dvdstore.statistics.internal.Noise;
import dvdstore.statistics.internal.Uncertain;
import dvdstore.statistics.internal.Variance;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;

/** A run's figures for any of its targets and seconds. */
record Measures(
        RawRun run, Latencies latencies, ResourceUse resources, Stalls stalls, LoadPattern pattern, double matters) {
    /** A shorter run gets no margin. */
    private static final int FEWEST_SECONDS = 15;

    /** CPU for each order is slow to work out, so in a longer window several seconds share a reading. */
    private static final int MOST_CPU_READINGS = 600;

    RunInfo info() {
        return run.info();
    }

    Timeline timeline() {
        return run.timeline();
    }

    /** Over the measured time. */
    Totals totals(List<Integer> targets) {
        Totals sum = new Totals(info().calls());
        targets.forEach(target -> sum.add(latencies.of(target)));
        return sum;
    }

    double opm(List<Integer> targets, Window window) {
        return targets.stream()
                .mapToDouble(target -> timeline().opm(target, window))
                .sum();
    }

    /** NaN unless each of the targets was active. */
    double opmWhileActive(List<Integer> targets, Window window) {
        return targets.stream()
                .mapToDouble(target -> timeline().opmWhileActive(target, window))
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }

    /** @param orders those whose percentile a second's orders are counted against */
    RatioSeries series(Figure figure, Slice orders) {
        List<Integer> targets = orders.targets();
        IntToDoubleFunction completed =
                sum(targets, (target, second) -> timeline().orders(target, second));
        IntToDoubleFunction timed = sketched(targets, SecondSketches::count);
        double percentile = figure.of(Double.NaN, latencies.in(orders), Double.NaN);
        return switch (figure) {
            case OPM -> new RatioSeries(completed, second -> 1);
            case CPU -> new RatioSeries(cpuMillis(orders, completed), completed);
            case MEAN -> new RatioSeries(sketched(targets, SecondSketches::totalMillis), timed);
            case P95, P99 -> new RatioSeries(sketched(targets, (own, at) -> own.above(at, percentile)), timed);
        };
    }

    /** The relative variance that a figure has from the number of its orders alone. A count may be off by one. */
    double samplingVariance(Figure figure, Slice orders) {
        double count =
                opm(orders.targets(), orders.window()) / 60 * orders.window().length();
        return figure == Figure.OPM || figure == Figure.CPU
                ? 1 / (6 * Math.max(1, count * count))
                : latencies.distribution(orders).samplingVariance(figure);
    }

    Uncertain estimate(Figure figure, Slice orders) {
        double value = figure == Figure.CPU
                ? resources.cpuMillisPerOrder(orders.targets(), orders.window())
                : figure.of(opm(orders.targets(), orders.window()), latencies.in(orders), Double.NaN);
        if (!(value > 0)) {
            return Uncertain.single(value);
        }
        Collection<int[]> groups = pattern.groups(orders.targets(), orders.window());
        double[] residuals = series(figure, orders).residuals(groups);
        Variance variance = residuals.length < FEWEST_SECONDS
                ? Variance.UNKNOWN
                : new Noise(residuals, groups.size()).ofMeans(residuals.length);
        // The spread of single orders has the planned levels in it, and the series shows it for the mean anyway.
        double least = figure == Figure.MEAN ? 0 : samplingVariance(figure, orders);
        return new Uncertain(value, latencies.distribution(orders).ofFigure(figure, variance.atLeast(least)));
    }

    private IntToDoubleFunction cpuMillis(Slice orders, IntToDoubleFunction completed) {
        int step = 1 + orders.window().length() / MOST_CPU_READINGS;
        Map<Integer, Double> perOrder = new HashMap<>();
        int end = timeline().measured().to();
        Function<Integer, Double> read =
                from -> resources.cpuMillisPerOrder(orders.targets(), new Window(from, Math.min(from + step, end)));
        return second -> completed.applyAsDouble(second) * perOrder.computeIfAbsent(second / step * step, read);
    }

    private IntToDoubleFunction sketched(List<Integer> targets, ToDoubleBiFunction<SecondSketches, Integer> amount) {
        return sum(targets, (target, second) -> amount.applyAsDouble(latencies.seconds(target), second));
    }

    private static IntToDoubleFunction sum(List<Integer> targets, ToDoubleBiFunction<Integer, Integer> amount) {
        return second -> {
            double sum = 0;
            for (int target : targets) {
                sum += amount.applyAsDouble(target, second);
            }
            return sum;
        };
    }
}
