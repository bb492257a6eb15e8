package dvdstore.report.view.internal;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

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
import dvdstore.store.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The charts that show the answer to a study's question. */
final class QuestionCharts {
    private static final Map<String, Quantity> LIMITED =
            Map.of("mean", Quantity.MEAN, "p95", Quantity.P95, "p99", Quantity.P99);
    private static final int MOST_NEIGHBOURS_NAMED = 3;

    private final Question question;
    private final Axes axes;
    private final List<Sweep.Point> found;

    /** @param found the points that searches chose */
    QuestionCharts(Question question, List<Sweep.Point> found) {
        this.found = found;
        this.question = question;
        axes = new Axes(question.kind(), question.points());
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
            case BALANCE -> List.of(gains("Change in " + figure + " of each group after the event"));
            case VICTIM -> List.of(victim());
        };
    }

    private Plot gains(String title) {
        List<Plot.Value> values = values(item -> Plot.Value.of(
                "group " + item.row().name(), question.label(item), Cell.of(item.row(), question.change())));
        return Plot.labelled(title + ", against the time before it", "", "%", values);
    }

    private Plot opm() {
        return ofPoints("Orders a minute", "OPM", Quantity.OPM);
    }

    private Plot p95() {
        return ofPoints("Response time (p95)", "ms", Quantity.P95);
    }

    /** A bar that has a change from the first configuration is labelled with that. */
    private Plot ofPoints(String title, String unit, Quantity quantity) {

        boolean compares = question.type() == Question.Type.DIFFERENCE;
        if (compares && !found.isEmpty()) {
            List<Plot.Value> totals = new ArrayList<>();
            for (Sweep.Point point : found) {
                if (point.total() != null) {
                    totals.add(Plot.Value.of(point.label(), "", Cell.of(point.total(), quantity)));
                }
            }
            return Plot.labelled(title + " at the load that each search found", "", unit, totals);
        }
        String first = SweepAnswer.describeFirst(question.points().get(0).values());
        List<Plot.Value> values = values(item -> {
            Change change = item.row().againstFirst(quantity);
            Plot.Value value =
                    axes.plot(item.point(), "", Cell.of(item.row(), quantity)).failedIf(hasFailed(item.point()));
            return compares && Double.isFinite(change.changePercent()) ? value.noted(Cell.of(change)) : value;
        });
        String whose = question.focus().isEmpty() ? "" : " of " + question.focus();
        String what = compares ? ", and its change from " + first : " at each point";
        return Plot.labelled(title + whose + what, axes.xLabel(), unit, values);
    }

    /** The figure of the limit that was missed first, on the slowest target of each point. */
    private Optional<Plot> againstLimit(List<Finding> answer) {
        List<String> calls = Call.ALL.stream().map(Call::toString).toList();
        return answer.stream()
                .filter(finding -> finding.kind() == Kind.POINT_MISSED_LIMIT)
                .map(miss -> QosLimit.parse(String.valueOf(miss.figures().get("limit")), calls))
                .filter(limit -> limit.call().isEmpty() && LIMITED.containsKey(limit.figure()))
                .findFirst()
                .map(this::slowestTargets);
    }

    private Plot slowestTargets(QosLimit limit) {
        Quantity quantity = requireNonNull(LIMITED.get(limit.figure()));
        List<Plot.Value> values = new ArrayList<>();
        for (Sweep.Point point : question.points()) {
            point.byTarget().stream()
                    .max(comparingDouble(row -> row.value(quantity)))
                    .ifPresent(worst -> {
                        Plot.Value value =
                                axes.plot(point, "", Cell.of(worst, quantity)).failedIf(hasFailed(point));
                        values.add(value.noted(Cell.of(worst.name() + ": " + value.note())));
                    });
        }
        return Plot.labelled(
                        "Response time (" + limit.figure() + ") of the slowest target", axes.xLabel(), "ms", values)
                .withReference("the limit " + limit.text(), x -> limit.bound());
    }

    private Plot ofEvent(String title, String unit, Quantity quantity) {
        boolean several = PointRow.differ(question.rows(), Row::event);
        List<Plot.Value> values = values(item -> axes.plot(
                        item.point(), several ? String.valueOf(item.row().event()) : "", Cell.of(item.row(), quantity))
                .failedIf(item.value(Quantity.FAILED_RUNS) > 0));
        return Plot.labelled(title, axes.xLabel(), unit, values);
    }

    private Plot victim() {
        boolean several = PointRow.differ(question.rows(), Row::name);
        boolean opm = question.figure() == Figure.OPM;
        List<Plot.Value> values = values(item -> {
            Row row = item.row();
            List<String> others = Question.neighbours(row);
            String beside = others.size() > MOST_NEIGHBOURS_NAMED
                    ? others.size() + " neighbours"
                    : String.join(" and ", others);
            Plot.Value value = Plot.Value.of(
                    "from " + row.step() + " s: " + (others.isEmpty() ? "alone" : "beside " + beside),
                    (question.label(item) + (several ? " " + row.name() : "")).strip(),
                    Cell.of(row, opm ? Quantity.OPM : Quantity.MEAN));
            return Double.isFinite(row.value(question.change()))
                    ? value.noted(Cell.of(row.change(question.change())))
                    : value;
        });
        String title =
                (opm ? "Orders a minute of " : "Mean response time of ") + (several ? "each victim" : question.focus());
        return Plot.labelled(title + " in each phase, and its change", "", opm ? "OPM" : "ms", values);
    }

    private static boolean hasFailed(Sweep.Point point) {
        return !point.passed() || !point.auditPassed();
    }

    private List<Plot.Value> values(Function<PointRow, Plot.Value> value) {
        return question.rows().stream().map(value).toList();
    }
}
