package dvdstore.report.analysis.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.PointRow;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the events of a sweep cost at each point. */
final class EventCost {
    private static final int MOST_SAID = 4;

    private EventCost() {}

    static List<Finding> of(Question question) {
        Map<String, List<PointRow>> byEvent = question.rows().stream()
                .collect(groupingBy(item -> String.valueOf(item.row().event()), LinkedHashMap::new, toList()));

        boolean few = question.rows().size() <= MOST_SAID || question.points().size() == 1;
        List<Finding> costs = new ArrayList<>();
        byEvent.forEach((event, rows) -> {
            Stream<Finding> own = few
                    ? rows.stream()
                            .map(item -> of(question, item.row()).about(Finding.Scope.POINT, question.label(item)))
                    : Stream.of(range(question, rows));
            own.forEach(cost ->
                    costs.add(cost.about(Finding.Scope.EVENT, event).about(Finding.Scope.TARGET, question.focus())));
        });
        return costs.stream().limit(MOST_SAID).toList();
    }

    private static Finding of(Question question, Row row) {
        Change after = row.change(Quantity.OPM_AFTER_CHANGE);
        return Kind.EVENT_COST
                .of(
                        row.value(Quantity.FAILED_RUNS) > 0 ? row.value(Quantity.FAILED_RUNS) : null,
                        row.value(Quantity.DURATION),
                        row.value(Quantity.STALL),
                        RunAnswer.change(row.change(question.change()), question.figure(), "during"),
                        after.conclusion().isDifference() ? RunAnswer.change(after, Figure.OPM, "after") : null)
                .with("secondsInterval", row.interval(Quantity.DURATION))
                .with("stallMillisInterval", row.interval(Quantity.STALL));
    }

    /** The figures of an event that failed, or outlasted a run, are not those of the whole event. */
    private static Finding range(Question question, List<PointRow> all) {
        List<PointRow> whole = all.stream()
                .filter(item ->
                        !(item.value(Quantity.FAILED_RUNS) > 0) && Double.isFinite(item.value(Quantity.DURATION)))
                .toList();
        Function<Quantity, List<PointRow>> ends = quantity -> {
            List<PointRow> known = whole.stream()
                    .filter(item -> Double.isFinite(item.value(quantity)))
                    .toList();
            return PartChanges.few(known, 1, item -> item.value(quantity));
        };
        Function<Quantity, List<Double>> values = quantity ->
                ends.apply(quantity).stream().map(item -> item.value(quantity)).toList();
        List<PointRow> times = ends.apply(Quantity.DURATION);
        List<Finding> costs = ends.apply(question.change()).stream()
                .map(item -> PartChanges.change(item.row().change(question.change()))
                        .about(Finding.Scope.POINT, item.point().label()))
                .toList();
        return Kind.EVENT_COST_RANGE
                .of(
                        whole.size() < all.size() ? all.size() - whole.size() : null,
                        all.size(),
                        values.apply(Quantity.DURATION),
                        values.apply(Quantity.STALL),
                        values.apply(question.change()))
                .with("figure", question.figure().key())
                .with("quickest", times.size() > 1 ? times.get(0).point().label() : null)
                .with("slowest", times.size() > 1 ? times.get(1).point().label() : null)
                .with("costs", costs);
    }
}
