package dvdstore.report.analysis.internal;

import dvdstore.report.Sweep;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.format.internal.SweepFile;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The reasons to distrust a sweep that follow from its runs. */
public final class SweepWarnings {
    /** The figure that says how many more runs had the same warning. */
    public static final String OTHER_RUNS = "otherRuns";

    private static final double WIDEST_MARGIN = 0.2;
    private static final int MOST_POINTS_NAMED = 4;

    private SweepWarnings() {}

    public static List<Finding> of(List<Sweep.Point> points, List<MeasuredPoint> measured) {
        return Stream.of(LabChanges.warnings(measured).stream(), aboutMargins(points), ofRuns(measured))
                .flatMap(some -> some)
                .toList();
    }

    /** Whether {@link #of} gives it again, if it still holds. */
    public static boolean followsFromRuns(Finding warning) {
        return warning.kind() == Kind.WIDE_MARGINS
                || warning.kind() == Kind.MARGINS_NOT_REACHED
                || warning.kind() == Kind.LAB_CHANGED
                || warning.figures().containsKey(OTHER_RUNS)
                || SweepFile.OF_RUNS.equals(warning.figures().get("origin"));
    }

    /** Of a complete sweep that was to repeat its points until their margins were small. */
    public static Optional<Finding> ofRepeatLimit(List<MeasuredPoint> measured) {
        List<MeasuredPoint> vague = measured.stream()
                .filter(point -> point.stoppedEarly() && !point.repeats().isPrecise())
                .toList();
        List<String> labels = vague.size() > MOST_POINTS_NAMED
                ? List.of()
                : vague.stream().map(MeasuredPoint::label).toList();
        int rounds =
                measured.stream().mapToInt(point -> point.runs().size()).max().orElse(0);
        return vague.stream()
                .findFirst()
                .map(first -> Kind.MARGINS_NOT_REACHED.of(
                        labels, vague.size(), rounds, first.repeats().mattersPercent()));
    }

    private static Stream<Finding> aboutMargins(List<Sweep.Point> points) {
        List<String> vague = points.stream()
                .filter(point -> point.total() != null && isVague(point.total()))
                .map(Sweep.Point::label)
                .distinct()
                .toList();
        return vague.isEmpty()
                ? Stream.empty()
                : Stream.of(Kind.WIDE_MARGINS.of(vague.size() > MOST_POINTS_NAMED ? null : vague, vague.size()));
    }

    private static boolean isVague(Row total) {
        return Stream.of(Quantity.OPM, Quantity.P95)
                .anyMatch(quantity -> total.margin(quantity) > WIDEST_MARGIN * total.value(quantity));
    }

    /** Each once, under the first run that had it. */
    private static Stream<Finding> ofRuns(List<MeasuredPoint> measured) {
        Map<Finding, List<String>> runs = new LinkedHashMap<>();
        measured.forEach(point -> point.runs()
                .forEach((name, run) -> run.warnings()
                        .forEach(warning -> runs.computeIfAbsent(warning, key -> new ArrayList<>())
                                .add(name))));
        return runs.entrySet().stream()
                .map(warning -> warning.getKey()
                        .about(Finding.Scope.RUN, warning.getValue().get(0))
                        .with(OTHER_RUNS, warning.getValue().size() - 1));
    }
}
