package dvdstore.report.view;

import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Columns;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.Step;
import dvdstore.report.internal.Subject;
import dvdstore.report.view.internal.EventTables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sections of a sweep's report that have a row for each point and each of its events, steps, groups or targets. */
final class RowSections {
    private static final List<Quantity> TIMES =
            List.of(Quantity.OPM, Quantity.MEAN, Quantity.P95, Quantity.P99, Quantity.CPU_PER_ORDER);

    private record Item(Sweep.Point point, Row row) {}

    private final List<Sweep.Point> points;
    private final Axes axes;

    RowSections(Sweep sweep, Axes axes) {
        this.points = SweepReport.withoutRepeatedLoads(sweep);
        this.axes = axes;
    }

    /** What an event did to all targets together. */
    Document.Section events() {
        List<Item> items = items(Sweep.Point::events, row -> row.scope() == Subject.Scope.RUN);
        Function<Item, String> name =
                items.stream().map(item -> item.row.event()).distinct().count() > 1 ? RowSections::event : item -> "";
        Grid table = table(
                items,
                "event",
                RowSections::event,
                List.of(
                        Quantity.DURATION,
                        Quantity.STALL,
                        Quantity.RECOVERY,
                        Quantity.OPM_BEFORE,
                        Quantity.OPM_CHANGE,
                        Quantity.MEAN_CHANGE,
                        Quantity.CPU_CHANGE,
                        Quantity.OPM_AFTER_CHANGE));
        return section(
                "Events",
                "\"Took\" is the event's length, and \"recovery\" the time from its end until OPM was back. Changes are those during the event against the time before it, "
                        + "and \"OPM change after\" is that once it had recovered. A change within its margin is not a clear one. With repeats, the margins show how much "
                        + "the runs differed, so a single run's own report can have wider or narrower ones. A dash is a figure that one of the runs lacks.",
                table,
                chart("Time that the event took", "s", items, name, Quantity.DURATION),
                chart("Change in OPM during the event", "%", items, name, Quantity.OPM_CHANGE),
                chart("Change in the mean response time during the event", "%", items, name, Quantity.MEAN_CHANGE),
                chart("Change in CPU for each order during the event", "%", items, name, Quantity.CPU_CHANGE),
                chart("Longest stall", "ms", items, name, Quantity.STALL));
    }

    Document.Section groupsAroundEvents() {
        boolean grouped = points.stream().anyMatch(point -> !point.groups().isEmpty());
        List<Item> items = items(Sweep.Point::events, row -> grouped && row.scope() != Subject.Scope.TARGET);
        boolean several =
                items.stream().map(item -> item.row.event()).distinct().count() > 1;
        List<Plot.Value> bars = new ArrayList<>();
        for (Item item : items) {
            for (Quantity period : List.of(Quantity.OPM_BEFORE, Quantity.OPM_AFTER)) {
                String x = axes.describe(
                        item.point,
                        (period == Quantity.OPM_BEFORE ? "before" : "after") + (several ? " " + item.row.event() : ""));
                bars.add(new Plot.Value(x, item.row.subject().who(), item.row.value(period), item.row.margin(period)));
            }
        }
        return section(
                "Groups before and after each event",
                "",
                aroundEvents(items),
                Plot.of("Orders a minute of each group, before and after", "", "OPM", bars));
    }

    Document.Section targetsAroundEvents() {
        return section(
                        "Each target in each event",
                        "",
                        aroundEvents(items(Sweep.Point::events, row -> row.scope() == Subject.Scope.TARGET)))
                .withCollapsed();
    }

    /** The targets that keep one load lead, since they are the ones that the others' steps are done to. */
    Document.Section steps() {
        List<Item> all = items(Sweep.Point::steps, row -> true);
        Set<String> stepping = all.stream()
                .filter(item -> item.row.value(Quantity.LOAD) != Step.FULL)
                .map(item -> item.row.subject().who())
                .collect(Collectors.toSet());
        List<Item> items = all.stream()
                .sorted(Comparator.comparing(
                        item -> stepping.contains(item.row.subject().who())))
                .toList();
        List<Item> victims = items.stream()
                .filter(item -> !stepping.contains(item.row.subject().who()))
                .toList();
        BiFunction<String, Quantity, Chart> chart = (title, quantity) -> Plot.of(
                title,
                "step",
                quantity == Quantity.OPM ? "OPM" : "ms",
                (victims.isEmpty() ? items : victims)
                        .stream()
                                .map(item -> new Plot.Value(
                                        "from " + item.row.step() + " s",
                                        axes.describe(
                                                item.point, item.row.subject().who()),
                                        item.row.value(quantity),
                                        item.row.margin(quantity)))
                                .toList());
        Grid table = table(
                items,
                "target and step",
                item -> item.row.subject().toString(),
                List.of(Quantity.LOAD, Quantity.OPM, Quantity.MEAN, Quantity.P95));
        return section(
                "Steps",
                "A target without steps of its own has a row for each step of the others.",
                table,
                chart.apply("Orders a minute in each step", Quantity.OPM),
                chart.apply("Mean response time in each step", Quantity.MEAN));
    }

    Document.Section groups() {
        return parts("Groups", "group", items(Sweep.Point::groups, row -> true));
    }

    Document.Section targets() {
        boolean several = points.stream().anyMatch(point -> point.targets() > 1);
        return parts("Targets", "target", items(Sweep.Point::byTarget, row -> several))
                .withCollapsed();
    }

    private Document.Section parts(String title, String what, List<Item> items) {
        Function<Item, String> name = item -> item.row.name();
        return section(
                title,
                "",
                table(items, what, name, TIMES),
                chart("Orders a minute of each " + what, "OPM", items, name, Quantity.OPM),
                chart("Mean response time of each " + what, "ms", items, name, Quantity.MEAN));
    }

    private Grid aroundEvents(List<Item> items) {
        return table(
                items,
                "event and targets",
                item -> event(item) + ", " + item.row.subject().who(),
                List.of(
                        Quantity.OPM_BEFORE,
                        Quantity.OPM_DURING,
                        Quantity.OPM_AFTER,
                        Quantity.OPM_AFTER_CHANGE,
                        Quantity.MEAN_CHANGE,
                        Quantity.STALL));
    }

    private static String event(Item item) {
        double failed = item.row.value(Quantity.FAILED_RUNS);
        return item.row.event()
                + (failed > 0
                        ? " (FAILED in " + Text.count(failed) + " of "
                                + Text.counted(item.point.runs().size(), "run") + ")"
                        : "")
                + (Double.isNaN(item.row.value(Quantity.DURATION)) ? " (outlasted a run: partial figures)" : "");
    }

    private List<Item> items(Function<Sweep.Point, List<Row>> rows, Predicate<Row> wanted) {
        return points.stream()
                .flatMap(point -> rows.apply(point).stream().filter(wanted).map(row -> new Item(point, row)))
                .toList();
    }

    private Grid table(List<Item> items, String heading, Function<Item, String> name, List<Quantity> quantities) {
        Columns<Item> columns = axes.columns(items, Item::point).add(heading, name);
        int textColumns = columns.header().size();
        quantities.forEach(quantity -> columns.add(quantity.label(), item -> cell(item.row, quantity)));
        addAgainstFirst(columns, item -> Optional.of(item.row));
        return RunTables.grid(textColumns, columns).withoutEmptyColumns();
    }

    /** Such as "1,234 +/- 12". */
    static String cell(Row row, Quantity quantity) {
        double value = row.value(quantity);
        String sign = quantity.key().endsWith("ChangePercent") && value > 0 ? "+" : "";
        return sign
                + Text.figure(value)
                + (Double.isFinite(value) && Double.isFinite(row.margin(quantity))
                        ? " +/- " + Text.figure(row.margin(quantity))
                        : "");
    }

    static <T> void addAgainstFirst(Columns<T> columns, Function<T, Optional<Row>> row) {
        for (Quantity quantity : List.of(Quantity.OPM, Quantity.MEAN)) {
            Function<T, Change> change = item ->
                    row.apply(item).map(found -> found.againstFirst(quantity)).orElse(Change.UNKNOWN);
            String name = quantity == Quantity.OPM ? "OPM" : "mean";
            columns.add(name + " against first", change.andThen(EventTables::withMargin))
                    .add(name + " verdict", change.andThen(EventTables::verdict));
        }
    }

    private Chart chart(String title, String unit, List<Item> items, Function<Item, String> part, Quantity quantity) {
        return Plot.of(
                title,
                axes.xLabel(),
                unit,
                items.stream()
                        .map(item -> axes.plot(
                                item.point, part.apply(item), item.row.value(quantity), item.row.margin(quantity)))
                        .toList());
    }

    static Document.Section section(String title, String text, Grid table, Chart... charts) {
        return new Document.Section(
                        title, text, Stream.of(charts).filter(Chart::hasData).toList(), List.of(table), "")
                .withTablesFirst();
    }
}
