package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Csv;
import dvdstore.report.Result;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.internal.Bottleneck;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.PointRow;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.UnknownCount;
import dvdstore.report.io.internal.Columns;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The CSV files of a sweep. Scripts count on their headings, and on the places of their columns. */
final class SweepCsv {
    private record Line<T>(MeasuredPoint point, String run, T item) {}

    private SweepCsv() {}

    static String points(Sweep sweep) {
        Columns<Sweep.Point> columns = new Columns<>(sweep.points())
                .add("point", p -> Csv.text(p.label()))
                .add("threads", Sweep.Point::threads)
                .add("targets", Sweep.Point::targets)
                .add("runs", p -> p.runs().size())
                .add("passed", Sweep.Point::passed)
                .add("opm", p -> p.opm().median(), Text::plain)
                .add("opm_min", p -> p.opm().min(), Text::plain)
                .add("opm_max", p -> p.opm().max(), Text::plain)
                .add("opm_per_target", p -> p.opm().median() / p.targets(), Text::plain)
                .add("mean_ms", Sweep.Point::meanMillis, Text::plain)
                .add("p95_ms", Sweep.Point::p95Millis, Text::plain)
                .add("p99_ms", Sweep.Point::p99Millis, Text::plain)
                .add("cpu_percent", Sweep.Point::cpuPercent, Text::plain)
                .add("cpu_ms_per_order", Sweep.Point::cpuMillisPerOrder, Text::plain)
                .add("efficiency_percent", Sweep.Point::efficiencyPercent, Text::plain)
                .add("fairness", Sweep.Point::fairness, Text::plain)
                .add("audit_passed", Sweep.Point::auditPassed)
                .add("verdict", p -> requireNonNullElse(p.verdict(), ""))
                .add("opm_margin", p -> total(p, row -> row.margin(Quantity.OPM)));
        for (Quantity quantity : List.of(Quantity.DISK_READ, Quantity.DISK_WRITE, Quantity.HOST_CPU)) {
            columns.add(quantity.column(), p -> total(p, row -> row.value(quantity)));
        }
        columns.add("bottleneck", Sweep.Point::bottleneckKind);
        for (Quantity quantity : EnumSet.range(Quantity.MEAN, Quantity.DISK_WRITE)) {
            columns.add(quantity.column() + "_margin", p -> total(p, row -> row.margin(quantity)));
        }
        // Behind the others, whose places scripts may count on. Varied threads have their column already.
        sweep.factors().stream()
                .filter(factor -> !factor.equals("threads"))
                .forEach(factor -> columns.add(factor, p -> Csv.text(p.values().getOrDefault(factor, ""))));
        for (Quantity quantity : EnumSet.range(Quantity.OPM, Quantity.P99)) {
            columns.add(
                            quantity.column() + "_low",
                            p -> total(p, row -> row.interval(quantity).low()))
                    .add(
                            quantity.column() + "_high",
                            p -> total(p, row -> row.interval(quantity).high()));
        }
        for (Quantity quantity : List.of(Quantity.POWER, Quantity.OPM_PER_WATT)) {
            columns.add(quantity.column(), p -> total(p, row -> row.value(quantity)));
        }
        return columns.csv();
    }

    static String targets(Sweep sweep, List<MeasuredPoint> measured) {
        Columns<Line<Result.Target>> columns = start(sweep, lines(measured, Result::targets));
        BiConsumer<String, ToDoubleFunction<Result.Target>> add =
                (name, figure) -> columns.add(name, line -> figure.applyAsDouble(line.item), Text::plain);
        columns.add(sweep.factors().contains("target") ? "target_name" : "target", line -> Csv.text(line.item.name()))
                .add(
                        sweep.factors().contains("group") ? "target_group" : "group",
                        line -> Csv.text(requireNonNullElse(line.item.group(), "")));
        add.accept("target_threads", Result.Target::threads);
        add.accept("opm", target -> target.figures().opm());
        add.accept("opm_while_active", target -> target.figures().opmWhileActive());
        add.accept("mean_ms", target -> target.figures().orderMillis().mean());
        add.accept("p95_ms", target -> target.figures().orderMillis().p95());
        add.accept("p99_ms", target -> target.figures().orderMillis().p99());
        add.accept("max_ms", target -> target.figures().orderMillis().max());
        add.accept("failed_orders", target -> (double) target.figures().failedOrders());
        add.accept("longest_stall_ms", Result.Target::longestStallMillis);
        add.accept("cpu_ms_per_order", Result.Target::cpuMillisPerOrder);
        return columns.add("qos_met", line -> Objects.toString(line.item.qosMet(), ""))
                .add("steady", line -> Objects.toString(line.item.steady().verdict(), ""))
                .add(
                        "bottleneck",
                        line -> Optional.ofNullable(line.item.bottleneck())
                                .map(Bottleneck::kind)
                                .orElse(""))
                .csv();
    }

    static String events(Sweep sweep, List<MeasuredPoint> measured) {
        Columns<Line<Result.Event>> columns = start(sweep, lines(measured, Result::events));
        BiConsumer<String, ToDoubleFunction<Result.Event>> add =
                (name, figure) -> columns.add(name, line -> figure.applyAsDouble(line.item), Text::plain);
        columns.add(sweep.factors().contains("event") ? "event_name" : "event", line -> Csv.text(line.item.name()))
                .add("failed", line -> line.item.failed());
        add.accept("start_s", Result.Event::start);
        add.accept("duration_s", Result.Event::durationSeconds);
        add.accept("longest_stall_ms", Result.Event::longestStallMillis);
        add.accept("recovery_s", Result.Event::recoverySeconds);
        columns.add(
                        "failed_orders",
                        line -> line.item.failedOrders() == UnknownCount.VALUE ? "" : line.item.failedOrders())
                .add("lost_orders", line -> Objects.toString(line.item.lostOrders(), ""));
        for (Figure figure : Figure.values()) {
            String name = figure.quantity().column();
            add.accept(name + "_before", event -> event.before().value(figure));
            add.accept(name + "_during", event -> event.during().value(figure));
            add.accept(name + "_after", event -> event.after().value(figure));
            add.accept(
                    figure.key() + "_change_percent",
                    event -> event.during().change(figure).changePercent());
            add.accept(
                    figure.key() + "_margin_percent",
                    event -> event.during().change(figure).marginPercent());
            columns.add(
                    figure.key() + "_verdict",
                    line -> line.item.during().change(figure).verdict());
        }
        for (Figure figure : Figure.values()) {
            Function<Result.Event, Change> change = event -> event.during().change(figure);
            add.accept(
                    figure.key() + "_low_percent", event -> change.apply(event).lowPercent());
            add.accept(
                    figure.key() + "_high_percent", event -> change.apply(event).highPercent());
            columns.add(
                    figure.key() + "_conclusion",
                    line -> change.apply(line.item).conclusion());
        }
        return columns.csv();
    }

    /** The report's table of events: medians of the runs, with their margins. */
    static String eventSummary(Sweep sweep) {
        Columns<PointRow> columns = new Columns<>(PointRow.ofEvents(sweep.points()))
                .add("point", item -> Csv.text(item.point().label()));
        sweep.factors()
                .forEach(factor -> columns.add(
                        factor, item -> Csv.text(item.point().values().getOrDefault(factor, ""))));
        columns.add(
                        sweep.factors().contains("event") ? "event_name" : "event",
                        item -> Csv.text(String.valueOf(item.row().event())))
                .add("failed_runs", item -> item.value(Quantity.FAILED_RUNS), Text::plain);
        for (Quantity quantity : EnumSet.range(Quantity.DURATION, Quantity.OPM_AFTER_CHANGE)) {
            columns.add(quantity.column(), item -> item.value(quantity), Text::plain)
                    .add(quantity.column() + "_margin", item -> item.row().margin(quantity), Text::plain);
        }
        for (Quantity quantity : EnumSet.range(Quantity.DURATION, Quantity.OPM_AFTER_CHANGE)) {
            columns.add(
                            quantity.column() + "_low",
                            item -> item.row().interval(quantity).low(),
                            Text::plain)
                    .add(
                            quantity.column() + "_high",
                            item -> item.row().interval(quantity).high(),
                            Text::plain);
            if (quantity.isChange()) {
                columns.add(
                        quantity.column() + "_conclusion",
                        item -> item.row().change(quantity).conclusion());
            }
        }
        return columns.csv();
    }

    /** The report's table of steps: medians of the runs, with their intervals. */
    static String steps(Sweep sweep) {
        Columns<PointRow> columns = new Columns<>(PointRow.of(sweep.points(), Sweep.Point::steps, row -> true))
                .add("point", item -> Csv.text(item.point().label()));
        sweep.factors()
                .forEach(factor -> columns.add(
                        factor, item -> Csv.text(item.point().values().getOrDefault(factor, ""))));
        columns.add("scope", item -> item.row().scope().name().toLowerCase(Locale.ROOT))
                .add("name", item -> Csv.text(item.row().name()))
                .add("start_s", item -> String.valueOf(item.row().step()))
                .add(Quantity.LOAD.column(), item -> item.value(Quantity.LOAD), Text::plain);
        for (Quantity quantity : List.of(
                Quantity.OPM, Quantity.MEAN, Quantity.P95, Quantity.P99, Quantity.OPM_CHANGE, Quantity.MEAN_CHANGE)) {
            columns.add(quantity.column(), item -> item.value(quantity), Text::plain)
                    .add(
                            quantity.column() + "_low",
                            item -> item.row().interval(quantity).low(),
                            Text::plain)
                    .add(
                            quantity.column() + "_high",
                            item -> item.row().interval(quantity).high(),
                            Text::plain);
        }
        return columns.csv();
    }

    private static <T> Columns<Line<T>> start(Sweep sweep, List<Line<T>> lines) {
        Columns<Line<T>> columns =
                new Columns<>(lines).add("run", Line::run).add("point", line -> Csv.text(line.point.label()));
        sweep.factors()
                .forEach(factor ->
                        columns.add(factor, line -> Csv.text(line.point.values().getOrDefault(factor, ""))));
        return columns;
    }

    private static <T> List<Line<T>> lines(List<MeasuredPoint> measured, Function<Result, List<T>> items) {
        List<Line<T>> lines = new ArrayList<>();
        measured.forEach(point -> point.runs()
                .forEach((name, run) ->
                        items.apply(run.result()).forEach(item -> lines.add(new Line<>(point, name, item)))));
        return lines;
    }

    private static String total(Sweep.Point point, ToDoubleFunction<Row> figure) {
        return point.total() == null ? "" : Text.plain(figure.applyAsDouble(point.total()));
    }
}
