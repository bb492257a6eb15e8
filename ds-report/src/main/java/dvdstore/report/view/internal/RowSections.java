package dvdstore.report.view.internal;

import static java.util.Comparator.comparing;

import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.PointRow;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.Step;
import dvdstore.report.internal.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sections of a sweep's report that have a row for each point and each of its events, steps, groups or targets. */
record RowSections(List<Sweep.Point> points, Axes axes) {
    private static final List<Quantity> TIMES =
            List.of(Quantity.OPM, Quantity.MEAN, Quantity.P95, Quantity.P99, Quantity.CPU_PER_ORDER);

    private static final List<Quantity> OF_EVENTS = List.of(
            Quantity.DURATION,
            Quantity.STALL,
            Quantity.RECOVERY,
            Quantity.OPM_BEFORE,
            Quantity.OPM_CHANGE,
            Quantity.MEAN_CHANGE,
            Quantity.CPU_CHANGE,
            Quantity.OPM_AFTER_CHANGE);
    private static final List<Quantity> AROUND_EVENTS = List.of(
            Quantity.OPM_BEFORE,
            Quantity.OPM_DURING,
            Quantity.OPM_AFTER,
            Quantity.OPM_AFTER_CHANGE,
            Quantity.MEAN_AFTER_CHANGE,
            Quantity.MEAN_CHANGE,
            Quantity.STALL);
    private static final List<Quantity> OF_STEPS = List.of(
            Quantity.LOAD, Quantity.OPM, Quantity.OPM_CHANGE, Quantity.MEAN, Quantity.MEAN_CHANGE, Quantity.P95);

    /** What an event did to all targets together. */
    Section events() {
        List<PointRow> items = PointRow.ofEvents(points);
        Function<PointRow, String> name = PointRow.differ(items, Row::event) ? RowSections::event : item -> "";
        return section(
                "Events",
                "\"Took\" is the event's length, and \"recovery\" the time from its end until OPM was back. Changes are those during the event against the time before it, "
                        + "and \"OPM change after\" is that once it had recovered. A change whose interval has zero in it is not a clear one. With repeats, the intervals show how much  "
                        + "the runs differed, so a single run's own report can have wider or narrower ones. A dash is a figure that one of the runs lacks.",
                table(items, "event", RowSections::event, OF_EVENTS),
                chart("Time that the event took", "s", items, name, Quantity.DURATION),
                chart("Change in OPM during the event", "%", items, name, Quantity.OPM_CHANGE),
                chart("Change in the mean response time during the event", "%", items, name, Quantity.MEAN_CHANGE),
                chart("Change in CPU for each order during the event", "%", items, name, Quantity.CPU_CHANGE),
                chart("Longest stall", "ms", items, name, Quantity.STALL));
    }

    Section groupsAroundEvents() {
        boolean grouped = points.stream().anyMatch(point -> !point.groups().isEmpty());
        List<PointRow> items =
                PointRow.of(points, Sweep.Point::events, row -> grouped && row.scope() != Subject.Scope.TARGET);
        boolean several = PointRow.differ(items, Row::event);
        List<Plot.Value> bars = new ArrayList<>();
        for (PointRow item : items) {
            for (Quantity period : List.of(Quantity.OPM_BEFORE, Quantity.OPM_AFTER)) {
                String when = (period == Quantity.OPM_BEFORE ? "before" : "after")
                        + (several ? " " + item.row().event() : "");
                bars.add(Plot.Value.of(axes.describe(item.point(), when), who(item), Cell.of(item.row(), period)));
            }
        }
        return section(
                "Groups before and after each event",
                "",
                aroundEvents(items),
                Plot.of("Orders a minute of each group, before and after", "", "OPM", bars));
    }

    Section targetsAroundEvents() {
        List<PointRow> items = PointRow.of(points, Sweep.Point::events, row -> row.scope() == Subject.Scope.TARGET);
        return section("Each target in each event", "", aroundEvents(items)).withCollapsed();
    }

    /** The targets that keep one load lead, since they are the ones that the others' steps are done to. */
    Section steps() {
        List<PointRow> all = PointRow.of(points, Sweep.Point::steps, row -> true);
        Set<Subject> stepping = all.stream()
                .filter(item -> item.value(Quantity.LOAD) != Step.FULL)
                .map(item -> item.row().subject().whole())
                .collect(Collectors.toSet());
        Function<PointRow, Boolean> steps =
                item -> stepping.contains(item.row().subject().whole());
        List<PointRow> items = all.stream().sorted(comparing(steps)).toList();
        List<PointRow> victims =
                items.stream().filter(item -> !steps.apply(item)).toList();
        Function<Quantity, List<Plot.Value>> values = quantity -> (victims.isEmpty() ? items : victims)
                .stream()
                        .map(item -> Plot.Value.of(
                                "from " + item.row().step() + " s",
                                axes.describe(item.point(), who(item)),
                                Cell.of(item.row(), quantity)))
                        .toList();
        return section(
                "Steps",
                "A target without steps of its own has a row for each step of the others. Its changes are against its first step with the least load beside it.",
                table(items, "target and step", item -> name(item.row().subject()), OF_STEPS),
                Plot.of("Orders a minute in each step", "step", "OPM", values.apply(Quantity.OPM)),
                Plot.of("Mean response time in each step", "step", "ms", values.apply(Quantity.MEAN)));
    }

    Section groups() {
        return parts("Groups", "group", PointRow.of(points, Sweep.Point::groups, row -> true));
    }

    Section targets() {
        boolean several = points.stream().anyMatch(point -> point.targets() > 1);
        return parts("Targets", "target", PointRow.of(points, Sweep.Point::byTarget, row -> several))
                .withCollapsed();
    }

    private Section parts(String title, String what, List<PointRow> items) {
        Function<PointRow, String> name = item -> item.row().name();
        return section(
                title,
                "",
                table(items, what, name, TIMES),
                chart("Orders a minute of each " + what, "OPM", items, name, Quantity.OPM),
                chart("Mean response time of each " + what, "ms", items, name, Quantity.MEAN));
    }

    private Table<?> aroundEvents(List<PointRow> items) {
        return table(items, "event and targets", item -> event(item) + ", " + who(item), AROUND_EVENTS);
    }

    private static String event(PointRow item) {
        double failed = item.value(Quantity.FAILED_RUNS);
        String of = Text.counted(item.point().runs().size(), "run");
        return item.row().event()
                + (failed > 0 ? " (FAILED in " + Text.count(failed) + " of " + of + ")" : "")
                + (Double.isNaN(item.value(Quantity.DURATION)) ? " (outlasted a run: partial figures)" : "");
    }

    private static String who(PointRow item) {
        return name(item.row().subject().whole());
    }

    private static String name(Subject subject) {
        return Sentences.of(subject.asFinding());
    }

    private Table<?> table(
            List<PointRow> items, String key, Function<PointRow, String> name, List<Quantity> quantities) {
        Table<PointRow> table = axes.table(items, PointRow::point).text(key, name);
        for (Quantity quantity : quantities) {
            table.cells(quantity.label(), item -> Cell.of(item.row(), quantity));
            if (quantity == Quantity.OPM_CHANGE || quantity == Quantity.OPM_AFTER_CHANGE) {
                Function<PointRow, Change> change = item -> item.row().change(quantity);
                table.cells(quantity.label() + " verdict", change.andThen(Cell::conclusion))
                        .shownAs("verdict");
            }
        }
        return withAgainstFirst(table, item -> Optional.of(item.row()));
    }

    static <T> Table<T> withAgainstFirst(Table<T> table, Function<T, Optional<Row>> row) {
        for (Quantity quantity : List.of(Quantity.OPM, Quantity.MEAN)) {
            Function<T, Change> change = item ->
                    row.apply(item).map(found -> found.againstFirst(quantity)).orElse(Change.UNKNOWN);
            String name = quantity == Quantity.OPM ? "OPM" : "mean";
            table.cells(name + " against first", change.andThen(Cell::of))
                    .cells(name + " verdict", change.andThen(Cell::conclusion));
        }
        return table.withoutEmptyColumns();
    }

    private Plot chart(
            String title, String unit, List<PointRow> items, Function<PointRow, String> part, Quantity quantity) {
        Stream<Plot.Value> values =
                items.stream().map(item -> axes.plot(item.point(), part.apply(item), Cell.of(item.row(), quantity)));
        return Plot.of(title, axes.xLabel(), unit, values.toList());
    }

    static Section section(String title, String text, Table<?> table, Plot... charts) {
        return Section.of(title, text, table).withPlots(List.of(charts)).withTablesFirst();
    }
}
