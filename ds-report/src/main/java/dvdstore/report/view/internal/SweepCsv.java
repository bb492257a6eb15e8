package dvdstore.report.view.internal;

import dvdstore.report.Csv;
import dvdstore.report.Result;
import dvdstore.report.Sweep;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.PointRow;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.UnknownCount;
import dvdstore.report.io.internal.Columns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CSV files of a sweep. Scripts count on their headings, and on the places of their columns. */
final class SweepCsv {
    private static final Set<Quantity> OF_EVENTS = EnumSet.range(Quantity.DURATION, Quantity.OPM_AFTER_CHANGE);
    private static final List<Quantity> OF_STEPS =
            List.of(Quantity.OPM, Quantity.MEAN, Quantity.P95, Quantity.P99, Quantity.OPM_CHANGE, Quantity.MEAN_CHANGE);

    /** What a column holds of a row's quantity. Each gives the end of its heading. */
    private enum Part {
        VALUE,
        MARGIN,
        LOW,
        HIGH;

        double of(Row row, Quantity quantity) {
            return switch (this) {
                case VALUE -> row.value(quantity);
                case MARGIN -> row.margin(quantity);
                case LOW -> row.interval(quantity).low();
                case HIGH -> row.interval(quantity).high();
            };
        }
    }

    private record Line<T>(MeasuredPoint point, String run, T item) {}

    private SweepCsv() {}

    static String points(Sweep sweep) {
        Columns<Sweep.Point> columns = new Columns<>(sweep.points())
                .add("point", p -> Csv.text(p.label()))
                .add("threads", Sweep.Point::threads)
                .add("targets", Sweep.Point::targets)
                .add("runs", p -> p.runs().size())
                .add("passed", Sweep.Point::passed)
                .figure("opm", p -> p.opm().median())
                .figure("opm_min", p -> p.opm().min())
                .figure("opm_max", p -> p.opm().max())
                .figure("opm_per_target", p -> p.opm().median() / p.targets())
                .figure("mean_ms", Sweep.Point::meanMillis)
                .figure("p95_ms", Sweep.Point::p95Millis)
                .figure("p99_ms", Sweep.Point::p99Millis)
                .figure("cpu_percent", Sweep.Point::cpuPercent)
                .figure("cpu_ms_per_order", Sweep.Point::cpuMillisPerOrder)
                .figure("efficiency_percent", Sweep.Point::efficiencyPercent)
                .figure("fairness", Sweep.Point::fairness)
                .add("audit_passed", Sweep.Point::auditPassed)
                .add("verdict", Sweep.Point::verdict);
        add(columns, Sweep.Point::total, List.of(Quantity.OPM), Part.MARGIN);
        List<Quantity> ofHosts = List.of(Quantity.DISK_READ, Quantity.DISK_WRITE, Quantity.HOST_CPU);
        add(columns, Sweep.Point::total, ofHosts, Part.VALUE);
        columns.add("bottleneck", Sweep.Point::bottleneckKind);
        add(columns, Sweep.Point::total, EnumSet.range(Quantity.MEAN, Quantity.DISK_WRITE), Part.MARGIN);
        // Behind the others, whose places scripts may count on. Varied threads have their column already.
        addFactors(columns, sweep.factors().stream().filter(factor -> !factor.equals("threads")), Sweep.Point::values);
        add(columns, Sweep.Point::total, EnumSet.range(Quantity.OPM, Quantity.P99), Part.LOW, Part.HIGH);
        add(columns, Sweep.Point::total, List.of(Quantity.POWER, Quantity.OPM_PER_WATT), Part.VALUE);
        return columns.csv();
    }

    static String targets(Sweep sweep, List<MeasuredPoint> measured) {
        return ofRuns(sweep, measured, Result::targets)
                .add(sweep.factors().contains("target") ? "target_name" : "target", t -> Csv.text(t.item.name()))
                .add(sweep.factors().contains("group") ? "target_group" : "group", t -> text(t.item.group()))
                .add("target_threads", t -> t.item.threads())
                .figure("opm", t -> t.item.figures().opm())
                .figure("opm_while_active", t -> t.item.figures().opmWhileActive())
                .figure("mean_ms", t -> t.item.figures().orderMillis().mean())
                .figure("p95_ms", t -> t.item.figures().orderMillis().p95())
                .figure("p99_ms", t -> t.item.figures().orderMillis().p99())
                .figure("max_ms", t -> t.item.figures().orderMillis().max())
                .add("failed_orders", t -> t.item.figures().failedOrders())
                .figure("longest_stall_ms", t -> t.item.longestStallMillis())
                .figure("cpu_ms_per_order", t -> t.item.cpuMillisPerOrder())
                .add("qos_met", t -> t.item.qosMet())
                .add("steady", t -> t.item.steady().verdict())
                .add(
                        "bottleneck",
                        t -> t.item.bottleneck() == null
                                ? ""
                                : t.item.bottleneck().kind())
                .csv();
    }

    static String events(Sweep sweep, List<MeasuredPoint> measured) {
        Columns<Line<Result.Event>> columns = ofRuns(sweep, measured, Result::events)
                .add(eventHeading(sweep), e -> Csv.text(e.item.name()))
                .add("failed", e -> e.item.failed())
                .figure("start_s", e -> e.item.start())
                .figure("duration_s", e -> e.item.durationSeconds())
                .figure("longest_stall_ms", e -> e.item.longestStallMillis())
                .figure("recovery_s", e -> e.item.recoverySeconds())
                .add("failed_orders", e -> e.item.failedOrders() == UnknownCount.VALUE ? "" : e.item.failedOrders())
                .add("lost_orders", e -> e.item.lostOrders());
        for (Figure figure : Figure.values()) {
            String name = figure.quantity().column();
            String key = figure.key();
            Function<Line<Result.Event>, Change> change = e -> e.item.during().change(figure);
            columns.figure(name + "_before", e -> e.item.before().value(figure))
                    .figure(name + "_during", e -> e.item.during().value(figure))
                    .figure(name + "_after", e -> e.item.after().value(figure))
                    .figure(key + "_change_percent", e -> change.apply(e).changePercent())
                    .figure(key + "_margin_percent", e -> change.apply(e).marginPercent())
                    .add(key + "_verdict", change.andThen(Change::verdict));
        }
        for (Figure figure : Figure.values()) {
            Function<Line<Result.Event>, Change> change = e -> e.item.during().change(figure);
            columns.figure(figure.key() + "_low_percent", e -> change.apply(e).lowPercent())
                    .figure(figure.key() + "_high_percent", e -> change.apply(e).highPercent())
                    .add(figure.key() + "_conclusion", change.andThen(Change::conclusion));
        }
        return columns.csv();
    }

    /** The report's table of events: medians of the runs, with their margins. */
    static String eventSummary(Sweep sweep) {
        Columns<PointRow> columns = ofRows(sweep, PointRow.ofEvents(sweep.points()))
                .add(eventHeading(sweep), item -> text(item.row().event()));
        add(columns, PointRow::row, List.of(Quantity.FAILED_RUNS), Part.VALUE);
        add(columns, PointRow::row, OF_EVENTS, Part.VALUE, Part.MARGIN);
        for (Quantity quantity : OF_EVENTS) {
            add(columns, PointRow::row, List.of(quantity), Part.LOW, Part.HIGH);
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
        Columns<PointRow> columns = ofRows(sweep, PointRow.of(sweep.points(), Sweep.Point::steps, row -> true))
                .add("scope", item -> item.row().scope().key())
                .add("name", item -> Csv.text(item.row().name()))
                .add("start_s", item -> item.row().step());
        add(columns, PointRow::row, List.of(Quantity.LOAD), Part.VALUE);
        add(columns, PointRow::row, OF_STEPS, Part.VALUE, Part.LOW, Part.HIGH);
        return columns.csv();
    }

    private static Columns<PointRow> ofRows(Sweep sweep, List<PointRow> items) {
        Columns<PointRow> columns =
                new Columns<>(items).add("point", item -> Csv.text(item.point().label()));
        return addFactors(
                columns, sweep.factors().stream(), item -> item.point().values());
    }

    private static <T> Columns<Line<T>> ofRuns(
            Sweep sweep, List<MeasuredPoint> measured, Function<Result, List<T>> items) {
        List<Line<T>> lines = new ArrayList<>();
        for (MeasuredPoint point : measured) {
            point.runs()
                    .forEach((name, run) ->
                            items.apply(run.result()).forEach(item -> lines.add(new Line<>(point, name, item))));
        }
        Columns<Line<T>> columns =
                new Columns<>(lines).add("run", Line::run).add("point", line -> Csv.text(line.point.label()));
        return addFactors(columns, sweep.factors().stream(), line -> line.point.values());
    }

    private static <T> Columns<T> addFactors(
            Columns<T> columns, Stream<String> factors, Function<T, Map<String, String>> values) {
        factors.forEach(
                factor -> columns.add(factor, item -> text(values.apply(item).get(factor))));
        return columns;
    }

    private static <T> void add(
            Columns<T> columns, Function<T, @Nullable Row> rowOf, Collection<Quantity> quantities, Part... parts) {
        for (Quantity quantity : quantities) {
            for (Part part : parts) {
                String end = part == Part.VALUE ? "" : "_" + part.name().toLowerCase(Locale.ROOT);
                columns.figure(quantity.column() + end, item -> {
                    Row row = rowOf.apply(item);
                    return row == null ? Double.NaN : part.of(row, quantity);
                });
            }
        }
    }

    private static String eventHeading(Sweep sweep) {
        return sweep.factors().contains("event") ? "event_name" : "event";
    }

    private static String text(@Nullable String text) {
        return text == null ? "" : Csv.text(text);
    }
}
