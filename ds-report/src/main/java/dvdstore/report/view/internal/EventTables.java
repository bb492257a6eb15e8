package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNull;

import dvdstore.report.Comparison;
import dvdstore.report.Result;
import dvdstore.report.Text;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Columns;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Impact;
import dvdstore.report.view.Grid;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** An event's tables and sentences, the same in the report and on the terminal. */
public final class EventTables {
    public static final String METHOD =
            "OPM counts active seconds only. \"During\" has the response time of every order that was due or under way in the event, whenever it ended. "
                    + "\"After\" starts once OPM is back and any backlog is gone. A margin is how far the figure could have strayed from \"before\" without the event (95%).";

    private EventTables() {}

    public static String title(Result.Event event) {
        return event.name() + (event.failed() ? " (its command FAILED)" : "");
    }

    public static String story(Result.Event event) {
        Long lost = event.lostOrders();
        return "The event \"" + event.name() + "\""
                + (event.failed() ? " FAILED with status " + event.status() + ". It" : "")
                + (Double.isNaN(event.end())
                        ? " outlasted the run"
                        : " took " + Text.withUnit(event.durationSeconds(), "s"))
                + ": " + during(event, Figure.OPM, "OPM") + during(event, Figure.MEAN, "mean response time")
                + "longest stall "
                + (Double.isNaN(event.longestStallMillis())
                        ? event.longestStallSeconds() + " s (whole seconds only)"
                        : Text.count(event.longestStallMillis()) + " ms")
                + ", "
                + (Double.isNaN(event.recoverySeconds())
                        ? "no recovery seen"
                        : "recovered " + Text.figure(event.recoverySeconds()) + " s after its end")
                + ", " + Text.counted(event.failedOrders(), "order") + " failed"
                + (lost == null ? "" : ", " + Text.count(lost) + " lost") + ".";
    }

    /** Such as "+3.1% +/- 1.2%". */
    public static String withMargin(Change change) {
        return Text.change(change.changePercent())
                + (Double.isFinite(change.marginPercent()) ? " +/- " + Text.percent(change.marginPercent()) : "");
    }

    public static Grid impact(Result.Event event) {
        List<List<String>> rows = new ArrayList<>();
        BiConsumer<String, Function<Result.Period, String>> plain = (name, cell) -> rows.add(List.of(
                name,
                cell.apply(event.before()),
                cell.apply(event.during()),
                "",
                "",
                cell.apply(event.after()),
                "",
                ""));
        plain.accept("seconds", period -> period.to() > period.from() ? period.from() + " to " + period.to() : "none");
        for (Figure figure : Figure.values()) {
            Function<Result.Period, String> value = period -> Text.figure(period.value(figure));
            if (figure != Figure.CPU || Double.isFinite(event.before().cpuMillisPerOrder())) {
                Change during = event.during().change(figure);
                Change after = event.after().change(figure);
                rows.add(List.of(
                        figure.label(),
                        value.apply(event.before()),
                        value.apply(event.during()),
                        withMargin(during),
                        verdict(during),
                        value.apply(event.after()),
                        withMargin(after),
                        verdict(after)));
            }
        }
        plain.accept("max ms", period -> Text.figure(period.orderMillis().max()));
        return new Grid(
                        1,
                        List.of(
                                "figure",
                                "before",
                                "during",
                                "change during",
                                "verdict",
                                "after",
                                "change after",
                                "verdict after"),
                        rows)
                .withCaption(title(event));
    }

    /** Empty for a run with one target. */
    public static Grid byTarget(Result.Event event) {
        Function<Result.TargetImpact, Impact> own = target -> requireNonNull(target.impact());
        Columns<Result.TargetImpact> columns = new Columns<>(Stream.concat(
                                event.groups().stream(),
                                event.targets().size() > 1 ? event.targets().stream() : Stream.empty())
                        .toList())
                .add(
                        "target",
                        target -> (event.groups().contains(target)
                                                && !event.targets().contains(target)
                                        ? "group "
                                        : "")
                                + target.name()
                                + (target.inTotal() ? "" : " (not in the total)"));
        for (Figure figure : List.of(Figure.OPM, Figure.MEAN)) {
            Function<Result.TargetImpact, Change> change =
                    own.andThen(impact -> impact.during().change(figure));
            columns.add(
                            figure.label() + " before",
                            own.andThen(impact -> Text.figure(impact.before().value(figure))))
                    .add(
                            figure.label() + " during",
                            own.andThen(impact -> Text.figure(impact.during().value(figure))))
                    .add("change", change.andThen(EventTables::withMargin))
                    .add("verdict", change.andThen(EventTables::verdict));
        }
        columns.add("stall ms", own.andThen(impact -> Text.count(impact.longestStallMillis())))
                .add("recovery s", own.andThen(impact -> Text.figure(impact.recoverySeconds())));
        return new Grid(1, columns.header(), columns.rows()).withCaption(title(event) + ", for each target");
    }

    /** Such as "OPM lower during it". */
    public static String inWords(Change change, String figure, String when) {
        return switch (change.verdict()) {
            case HIGHER, LOWER -> figure + " " + change.verdict() + " " + when + " it";
            case UNCLEAR -> "no clear difference in " + figure;
            case TOO_LITTLE_DATA -> "too little data to judge " + figure;
        };
    }

    /** Short enough for a cell. */
    public static String verdict(Change change) {
        return !Double.isFinite(change.changePercent())
                ? Text.UNKNOWN
                : change.verdict() == Comparison.Verdict.TOO_LITTLE_DATA
                        ? "too little data"
                        : change.verdict().toString();
    }

    private static String during(Result.Event event, Figure figure, String name) {
        Change change = event.during().change(figure);
        if (!Double.isFinite(change.changePercent())) {
            return figure == Figure.OPM ? name + " cannot be compared, " : "";
        }
        String worst = event.targets().stream()
                .filter(target -> figure == Figure.OPM
                        && event.targets().size() > 1
                        && target.impact() != null
                        && target.impact().during().change(figure).verdict() == Comparison.Verdict.LOWER)
                .min(Comparator.comparingDouble(Result.TargetImpact::opmChangePercent))
                .map(target -> "; worst: " + target.name() + ", " + Text.change(target.opmChangePercent()))
                .orElse("");
        return inWords(change, name, "during") + " (" + withMargin(change) + worst + "), ";
    }
}
