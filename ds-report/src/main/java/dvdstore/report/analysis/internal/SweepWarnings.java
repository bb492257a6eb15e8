package dvdstore.report.analysis.internal;

import dvdstore.report.Sweep;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The reasons to distrust a sweep that follow from its runs. */
public final class SweepWarnings {
    private static final double WIDEST_MARGIN = 0.2;
    private static final int MOST_POINTS_NAMED = 4;

    private SweepWarnings() {}

    public static List<String> of(List<Sweep.Point> points, List<MeasuredPoint> measured) {
        return Stream.concat(aboutMargins(points), ofRuns(measured)).toList();
    }

    /** Whether {@link #of} took it from a run, which can give it again. */
    public static boolean isOfRun(String warning, List<MeasuredPoint> measured) {
        String run = warning.replaceFirst("(?s)( and \\d+ more)?: .*", "");
        return measured.stream().anyMatch(point -> point.runs().containsKey(run));
    }

    private static Stream<String> aboutMargins(List<Sweep.Point> points) {
        List<String> vague = points.stream()
                .filter(point -> point.total() != null && isVague(point.total()))
                .map(Sweep.Point::label)
                .distinct()
                .toList();
        return vague.isEmpty()
                ? Stream.empty()
                : Stream.of("The margin of error of OPM or p95 is over a fifth of the figure "
                        + (vague.size() > MOST_POINTS_NAMED
                                ? "at " + vague.size() + " points"
                                : "with " + String.join("; ", vague))
                        + ". Use longer runs or more repeats before you publish it.");
    }

    private static boolean isVague(Row total) {
        return Stream.of(Quantity.OPM, Quantity.P95)
                .anyMatch(quantity -> total.margin(quantity) > WIDEST_MARGIN * total.value(quantity));
    }

    /** Each once, under the first run that had it. */
    private static Stream<String> ofRuns(List<MeasuredPoint> measured) {
        Map<String, List<String>> runs = new LinkedHashMap<>();
        measured.forEach(point -> point.runs()
                .forEach((name, run) -> run.result()
                        .warnings()
                        .forEach(warning -> runs.computeIfAbsent(warning, key -> new ArrayList<>())
                                .add(name))));
        return runs.entrySet().stream()
                .map(warning -> warning.getValue().get(0)
                        + (warning.getValue().size() > 1
                                ? " and " + (warning.getValue().size() - 1) + " more"
                                : "") + ": " + warning.getKey());
    }
}
