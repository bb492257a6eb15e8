package dvdstore.cli.sweep;

import dvdstore.report.Sweep;
import dvdstore.report.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the loads of a sweep, and says what they showed. */
interface Series {
    /** A search gives up after this many points. */
    int MOST_POINTS = 30;

    record Load(int threads, int targets, boolean verification) {}

    /** @param best the point that answers the question, if one does */
    record Conclusion(String answer, Optional<Sweep.Point> best, boolean succeeded, List<String> warnings) {}

    Sweep.Kind kind();

    /** Empty when the series is complete. */
    Optional<Load> next(List<Sweep.Point> done);

    Conclusion conclude(List<Sweep.Point> done);

    /** The same search, kept to so many threads; empty for a series whose loads were given. */
    default Optional<Series> upTo(int threads) {
        return Optional.empty();
    }

    static double opm(Sweep.Point point) {
        return point.opm().median();
    }

    static Optional<Sweep.Point> highest(Stream<Sweep.Point> points) {
        return points.max(Comparator.comparingDouble(Series::opm));
    }

    static String describe(Sweep.Point point) {
        return Text.count(opm(point)) + " OPM with " + point.label();
    }
}
