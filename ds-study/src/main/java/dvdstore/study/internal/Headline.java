package dvdstore.study.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.Subject;
import dvdstore.report.internal.SweepAnswer;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The sentences with which the report of a complete sweep starts. */
final class Headline {
    private static final int MOST_ANSWERS_SAID = 4;

    private Headline() {}

    /** @param namesLoads whether each combination was run at several loads */
    static String of(List<SweepAnswer> answers, List<Sweep.Point> points, boolean namesLoads) {
        return event(points.stream().flatMap(point -> point.events().stream()).toList())
                + loads(answers, points, namesLoads);
    }

    /** A study of one event asks what that event cost. Empty unless it succeeded every time. */
    static String event(List<Row> events) {
        List<Row> rows =
                events.stream().filter(row -> row.scope() == Subject.Scope.RUN).toList();
        if (rows.stream().map(Row::event).distinct().count() != 1
                || rows.stream().anyMatch(row -> row.value(Quantity.FAILED_RUNS) > 0)) {
            return "";
        }
        String took = range(rows, Quantity.DURATION);
        String stall = range(rows, Quantity.STALL);
        return took.isEmpty() || stall.isEmpty()
                ? ""
                : "The event " + rows.get(0).event() + " took " + took + " s, and its longest stall was " + stall
                        + " ms. ";
    }

    /** Empty if any row lacks the figure. */
    private static String range(List<Row> rows, Quantity quantity) {
        DoubleSummaryStatistics values =
                rows.stream().mapToDouble(row -> row.value(quantity)).summaryStatistics();
        String least = Text.figure(values.getMin());
        String most = Text.figure(values.getMax());
        return !Double.isFinite(values.getSum()) ? "" : least.equals(most) ? least : least + " to " + most;
    }

    private static String loads(List<SweepAnswer> answers, List<Sweep.Point> points, boolean namesLoads) {
        if (answers.size() == 1) {
            return answers.get(0).answer();
        } else if (namesLoads && answers.size() <= MOST_ANSWERS_SAID) {
            return answers.stream()
                    .map(each -> "With " + SweepAnswer.describe(each.values()) + ": " + each.answer())
                    .collect(joining(" "));
        }
        Set<String> best = answers.stream().map(SweepAnswer::best).collect(Collectors.toSet());
        List<Sweep.Point> found = points.stream()
                .filter(point -> best.contains(point.label())
                        && (point.verification()
                                || points.stream()
                                        .noneMatch(other -> other.verification()
                                                && other.label().equals(point.label()))))
                .sorted(Comparator.comparingDouble(Series::opm))
                .toList();
        int failed = answers.size() - found.size();
        return Text.counted(answers.size(), "combination")
                + (failed == 0 ? "." : ", of which " + failed + " did not pass.")
                + (found.isEmpty()
                        ? ""
                        : (failed == 0 ? " Highest: " : " Highest that passed: ")
                                + Series.describe(found.get(found.size() - 1)) + ".")
                + (found.size() < 2 ? "" : lowest(found.get(0), found.get(found.size() - 1)));
    }

    private static String lowest(Sweep.Point lowest, Sweep.Point highest) {
        boolean unclear = Series.opm(highest) - Series.opm(lowest) <= Math.hypot(margin(lowest), margin(highest));
        return " Lowest: " + Series.describe(lowest) + "."
                + (unclear ? " The difference is within the margins of error." : "");
    }

    private static double margin(Sweep.Point point) {
        return point.total() == null ? Double.NaN : point.total().margin(Quantity.OPM);
    }
}
