package dvdstore.report.analysis.internal;

import dvdstore.report.internal.PointKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One of the things compared. A single run has one point, with an empty label.
 *
 * @param complete false for a sweep that has runs yet to make
 */
public record Compared(String name, Map<PointKey, Point> points, boolean complete) {
    /** @param stoppedEarly see {@link Repeats} */
    public record Point(String label, List<RunAnalysis> runs, boolean stoppedEarly) {
        public Repeats repeats() {
            return new Repeats(runs.stream().map(RunAnalysis::summary).toList(), stoppedEarly);
        }
    }

    public RunAnalysis firstRun() {
        return runs().findFirst().orElseThrow();
    }

    /** Its point for one of the baseline. Two sides of one point each are compared whatever those are called. */
    Optional<Point> match(Compared baseline, PointKey key) {
        return baseline.points.size() == 1 && points.size() == 1
                ? points.values().stream().findFirst()
                : Optional.ofNullable(points.get(key));
    }

    public Stream<RunAnalysis> runs() {
        return points.values().stream().flatMap(point -> point.runs.stream()).distinct();
    }
}
