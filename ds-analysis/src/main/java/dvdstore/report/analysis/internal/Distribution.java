package dvdstore.report.analysis.internal;

import dvdstore.report.format.internal.Times;
import dvdstore.report.internal.Figure;
import dvdstore.statistics.internal.Uncertain;
import dvdstore.statistics.internal.Variance;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The response times of a slice, in as much detail as the margin of a mean or a percentile needs. */
final class Distribution {
    static final Distribution NONE = new Distribution(Times.NONE, 0);

    /** The time is kept that each of these many tail shares exceed. Each is the last one's divided by the root of two. */
    private static final int TAILS = 28;

    private final long count;
    private final double relativeVariance;
    private final double[] logTimes;

    /** @param count of its orders, which may weigh more than one each among the times */
    Distribution(Times times, long count) {
        this.count = count;
        relativeVariance = times.relativeVariance();
        double[] shares = new double[TAILS];
        Arrays.setAll(shares, n -> Math.pow(2, -n / 2.0));
        logTimes = DoubleStream.of(times.millisAt(shares)).map(Math::log).toArray();
    }

    /** The relative variance that the mean, or the share of orders above a percentile, has from their number alone. */
    double samplingVariance(Figure figure) {
        double tail = tail(figure);
        return count == 0 ? 0 : (Double.isNaN(tail) ? relativeVariance : (1 - tail) / tail) / count;
    }

    /** What a relative variance of the share above a percentile makes of the percentile itself (Woodruff, 1952). */
    Variance ofFigure(Figure figure, Variance ofShare) {
        double tail = tail(figure);
        if (Double.isNaN(tail) || !(ofShare.value() > 0)) {
            return ofShare;
        }
        double factor = Math.exp(Math.max(0.2, ofShare.reach(Uncertain.CONFIDENCE)));
        double fewer = Math.max(tail / factor, 0.5 / Math.max(1, count));
        double more = Math.min(1, Math.max(tail * factor, 1.5 * fewer));
        return ofShare.times(Math.pow((logTimeAt(fewer) - logTimeAt(more)) / Math.log(more / fewer), 2));
    }

    /** The share of orders above it; NaN for a figure that is no percentile. */
    static double tail(Figure figure) {
        return figure == Figure.P95 ? 0.05 : figure == Figure.P99 ? 0.01 : Double.NaN;
    }

    private double logTimeAt(double tail) {
        double place = Math.min(TAILS - 1, -2 * Math.log(tail) / Math.log(2));
        int below = Math.min(TAILS - 2, (int) place);
        return logTimes[below] + (place - below) * (logTimes[below + 1] - logTimes[below]);
    }
}
