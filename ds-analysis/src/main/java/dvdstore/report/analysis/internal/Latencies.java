package dvdstore.report.analysis.internal;

import dvdstore.report.Millis;
import dvdstore.report.Totals;
import dvdstore.report.format.internal.Times;
import java.util.List;
import java.util.Map;

/** A run's response times, for each target over the measured time and for each slice that a {@link LatencyPass} was asked for. */
record Latencies(
        List<Totals> totals,
        List<SecondSketches> seconds,
        Map<Slice, Millis> millis,
        Map<Slice, Distribution> distributions) {
    static final Millis NONE = Times.NONE.millis();

    Totals of(int target) {
        return totals.get(target);
    }

    SecondSketches seconds(int target) {
        return seconds.get(target);
    }

    Millis in(Slice slice) {
        return millis.getOrDefault(slice, NONE);
    }

    Distribution distribution(Slice slice) {
        return distributions.getOrDefault(slice, Distribution.NONE);
    }
}
