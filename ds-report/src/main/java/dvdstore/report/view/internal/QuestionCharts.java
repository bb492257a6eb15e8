package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dvdstore.report.QosLimit;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.Question;
import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Kind;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.PointRow;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.SweepAnswer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The charts that show the answer to a study's question. */
final class QuestionCharts {
    private static final Map<String, Quantity> LIMITED =
            Map.of("mean", Quantity.MEAN, "p95", Quantity.P95, "p99", Quantity.P99);
    private static final int MOST_NEIGHBOURS_NAMED = 3;

    private final Question question;
    private final Axes axes;
    private final List<Sweep.Point> found;

    /** @param found the points that searches chose */
    QuestionCharts(Question question, Axes axes, List<Sweep.Point> found) {
        this.found = found;
        this.question = question;
        this.axes = axes;
    }

    List<Plot> of(List<Finding> answer) {
        String figure = question.figure() == Figure.OPM ? "OPM" : "the mean response time";
        return switch (question.type()) {
            case CAPACITY -> List.of(opm());
            case FIT -> List.of(againstLimit(answer).orElseGet(this::opm));
            case DIFFERENCE -> List.of(opm(), p95());
            case RATE -> List.of(p95());
            case EVENT ->
                List.of(
                        ofEvent("How long it took", "s", Quantity.DURATION),
                        ofEvent("Its longest stall", "ms", Quantity.STALL),
                        ofEvent("Change in " + figure + " meanwhile", "%", question.change()));
            case BALANCE ->
                List.of(Plot.labelled(
                        "Change in " + figure + " of each group after the event, against the time before it",
                        "",
                        "%",
                        values(item -> Plot.Value.of(
                                "group " + item.row().name(), label(item), Cell.of(item.row(), question.change())))));
            case VICTIM -> List.of(victim());
        };
    }

    private Plot opm() {
        return ofPoints("Orders a minute", "OPM", Quantity.OPM);
    }

    private Plot p95() {
        return ofPoints("Response time (p95)", "ms", Quantity.P95);
    }

    /** A bar that has a change from the first configuration is labelled with that. */
    private Plot ofPoints(String title, String unit, Quantity quantity) {
        String focus =
                question.rows().isEmpty() ? "" : question.rows().get(0).row().name();
        boolean compares = question.type() == Question.Type.DIFFERENCE;
        if (compares && !found.isEmpty()) {
            return Plot.labelled(
                    title + " at the load that each search found",
                    "",
                    unit,
                    found.stream()
                            .flatMap(point -> Stream.ofNullable(point.total())
                                    .map(total -> Plot.Value.of(point.label(), "", Cell.of(total, quantity))))
                            .toList());
        }
        String first = question.points().get(0).values().entrySet().stream()
                .limit(1)
                .map(value -> SweepAnswer.describe(Map.of(value.getKey(), value.getValue())))
                .collect(joining());
        List<Plot.Value> values = values(item -> {
            Change change = item.row().againstFirst(quantity);
            Plot.Value value =
                    axes.plot(item.point(), "", Cell.of(item.row(), quantity)).failedIf(hasFailed(item.point()));
            return compares && Double.isFinite(change.changePercent()) ? value.noted(Cell.of(change)) : value;
        });
        return Plot.labelled(
                title
                        + (focus.isEmpty() ? "" : " of " + focus)
                        + (compares ? ", and its change from " + first : " at each point"),
                axes.xLabel(),
                unit,
                values);
    }

    /** The figure of the limit that was missed first, on the slowest target of each point. */
    private Optional<Plot> againstLimit(List<Finding> answer) {
        return answer.stream()
                .filter(finding -> finding.kind() == Kind.POINT_MISSED_LIMIT)
                .map(miss -> String.valueOf(miss.figures().get("limit")))
                .filter(limit -> LIMITED.containsKey(limit.split("<", 2)[0]))
                .findFirst()
                .map(text -> {
                    QosLimit limit = QosLimit.parse(text, List.of());
                    Quantity quantity = requireNonNull(LIMITED.get(limit.figure()));
                    List<Plot.Value> values = new ArrayList<>();
                    for (Sweep.Point point : question.points()) {
                        point.byTarget().stream()
                                .max(Comparator.comparingDouble(row -> row.value(quantity)))
                                .ifPresent(worst -> {
                                    Plot.Value value = axes.plot(point, "", Cell.of(worst, quantity))
                                            .failedIf(hasFailed(point));
                                    values.add(value.noted(Cell.of(worst.name() + ": " + value.note())));
                                });
                    }
                    return Plot.labelled(
                                    "Response time (" + limit.figure() + ") of the slowest target",
                                    axes.xLabel(),
                                    "ms",
                                    values)
                            .withLimit("the limit " + text, limit.bound());
                });
    }

    private Plot ofEvent(String title, String unit, Quantity quantity) {
        boolean several = question.rows().stream()
                        .map(item -> item.row().event())
                        .distinct()
                        .count()
                > 1;
        return Plot.labelled(
                title,
                axes.xLabel(),
                unit,
                values(item -> axes.plot(
                                item.point(),
                                several ? String.valueOf(item.row().event()) : "",
                                Cell.of(item.row(), quantity))
                        .failedIf(item.value(Quantity.FAILED_RUNS) > 0)));
    }

    private Plot victim() {
        List<String> names = question.rows().stream()
                .map(item -> item.row().name())
                .distinct()
                .toList();
        boolean opm = question.figure() == Figure.OPM;
        List<Plot.Value> values = values(item -> {
            Row row = item.row();
            List<String> others = Question.neighbours(row);
            String beside = others.size() > MOST_NEIGHBOURS_NAMED
                    ? others.size() + " neighbours"
                    : String.join(" and ", others);
            Plot.Value value = Plot.Value.of(
                    "from " + row.step() + " s: " + (others.isEmpty() ? "alone" : "beside " + beside),
                    (label(item) + (names.size() > 1 ? " " + row.name() : "")).strip(),
                    Cell.of(row, opm ? Quantity.OPM : Quantity.MEAN));
            return Double.isFinite(row.value(question.change()))
                    ? value.noted(Cell.of(row.change(question.change())))
                    : value;
        });
        return Plot.labelled(
                (opm ? "Orders a minute" : "Mean response time") + " of "
                        + (names.size() > 1 ? "each victim" : names.get(0)) + " in each phase, and its change",
                "",
                opm ? "OPM" : "ms",
                values);
    }

    private static boolean hasFailed(Sweep.Point point) {
        return !point.passed() || !point.auditPassed();
    }

    private String label(PointRow item) {
        return question.points().size() > 1 ? item.point().label() : "";
    }

    private List<Plot.Value> values(Function<PointRow, Plot.Value> value) {
        return question.rows().stream().map(value).toList();
    }
}
