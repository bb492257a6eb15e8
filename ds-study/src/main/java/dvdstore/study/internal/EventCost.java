package dvdstore.study.internal;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Comparison;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.Subject;
import dvdstore.report.view.internal.EventTables;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;

/** What an event cost at one point of a sweep, in words. */
record EventCost(String point, Row row) {
    private static final int MOST_POINTS_SAID = 4;

    static List<EventCost> of(List<Sweep.Point> points) {
        return points.stream()
                .flatMap(point -> point.events().stream()
                        .filter(row -> row.scope() == Subject.Scope.RUN)
                        .map(row -> new EventCost(point.label(), row)))
                .toList();
    }

    /** Empty unless all are of one and the same event. */
    static Optional<String> sentences(List<EventCost> costs) {
        if (costs.stream().map(cost -> cost.row.event()).distinct().count() != 1) {
            return Optional.empty();
        }
        String event = "event \"" + costs.get(0).row.event() + "\" ";
        if (costs.size() == 1) {
            return Optional.of("The " + event + costs.get(0).words());
        } else if (costs.size() <= MOST_POINTS_SAID) {
            return Optional.of(costs.stream()
                    .map(cost -> "With " + cost.point + ", the " + event + cost.words())
                    .collect(joining(" ")));
        }
        List<Row> whole = costs.stream()
                .filter(cost -> cost.flaw().isEmpty())
                .map(EventCost::row)
                .toList();
        int flawed = costs.size() - whole.size();
        String start = flawed == 0
                ? "The " + event
                : "The " + event + "failed or did not end in time at " + flawed + " of " + costs.size() + " points."
                        + (whole.isEmpty() ? "" : " At the others it ");
        return Optional.of(
                whole.isEmpty()
                        ? start
                        : start + "took " + range(whole, Quantity.DURATION, Text::figure) + " s, its longest stall was "
                                + range(whole, Quantity.STALL, Text::figure) + " ms, and OPM changed by "
                                + range(whole, Quantity.OPM_CHANGE, Text::change) + " during it.");
    }

    private String words() {
        Change during = change(Quantity.OPM_CHANGE);
        Change after = change(Quantity.OPM_AFTER_CHANGE);
        return flaw().orElse("took " + Text.withUnit(row.value(Quantity.DURATION), "s") + ": longest stall "
                + Text.withUnit(row.value(Quantity.STALL), "ms")
                + (Double.isFinite(during.changePercent()) ? ", " + opm(during, "during") : "")
                + (isClear(after) ? ", " + opm(after, "after") : "") + ".");
    }

    /** Why its figures are not those of the whole event. */
    private Optional<String> flaw() {
        return row.value(Quantity.FAILED_RUNS) > 0
                ? Optional.of("FAILED in " + Text.counted((long) row.value(Quantity.FAILED_RUNS), "run") + ".")
                : Double.isNaN(row.value(Quantity.DURATION))
                        ? Optional.of("outlasted a run, so its cost is not known. Raise the duration.")
                        : Optional.empty();
    }

    private Change change(Quantity quantity) {
        return Change.of(row.value(quantity), row.margin(quantity));
    }

    private static boolean isClear(Change change) {
        return change.verdict() == Comparison.Verdict.HIGHER || change.verdict() == Comparison.Verdict.LOWER;
    }

    private static String opm(Change change, String when) {
        return EventTables.inWords(change, "OPM", when) + " (" + EventTables.withMargin(change) + ")";
    }

    private static String range(List<Row> rows, Quantity quantity, DoubleFunction<String> format) {
        DoubleSummaryStatistics values =
                rows.stream().mapToDouble(row -> row.value(quantity)).summaryStatistics();
        String least = format.apply(values.getMin());
        String most = format.apply(values.getMax());
        return least.equals(most) ? least : least + " to " + most;
    }
}
