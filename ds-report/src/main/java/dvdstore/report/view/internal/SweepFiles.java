package dvdstore.report.view.internal;

import static java.util.Objects.requireNonNullElse;

import dvdstore.report.Csv;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.Sweep;
import dvdstore.report.Text;
import dvdstore.report.analysis.internal.MeasuredPoint;
import dvdstore.report.analysis.internal.Points;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.analysis.internal.RunSummary;
import dvdstore.report.analysis.internal.SweepWarnings;
import dvdstore.report.internal.Bottleneck;
import dvdstore.report.internal.Columns;
import dvdstore.report.internal.Figure;
import dvdstore.report.internal.Quantity;
import dvdstore.report.internal.Row;
import dvdstore.report.internal.Subject;
import dvdstore.report.view.RunReport;
import dvdstore.report.view.SweepReport;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes all that stands beside the runs in a sweep's folder. */
public final class SweepFiles {
    private record Line<T>(MeasuredPoint point, String run, T item) {}

    private SweepFiles() {}

    public static void write(ResultFolder folder, Sweep sweep, List<MeasuredPoint> measured) throws IOException {
        sweep.write(folder);
        folder.replace("targets.csv", targets(sweep, measured));
        folder.replace("events.csv", events(sweep, measured));
        folder.replace("event-summary.csv", eventSummary(sweep));
        SweepReport.write(folder, sweep);
    }

    /** Works the figures out again from the runs. Without all of them, it draws the report from the saved figures. */
    public static Sweep refresh(ResultFolder folder) throws IOException {
        Sweep saved = Sweep.read(folder);
        if (!saved.points().stream()
                .flatMap(point -> point.runs().stream())
                .allMatch(run -> new ResultFolder(folder.path().resolve(run)).isRun())) {
            SweepReport.write(folder, saved);
            return saved;
        }
        List<MeasuredPoint> measured = new ArrayList<>();
        for (Sweep.Point point : saved.points()) {
            Map<String, RunSummary> runs = new LinkedHashMap<>();
            for (String name : point.runs()) {
                runs.put(name, summarize(new ResultFolder(folder.path().resolve(name))));
            }
            measured.add(new MeasuredPoint(point.values(), point.label(), point.threads(), point.verification(), runs));
        }
        List<Sweep.Point> points = Points.of(saved.kind(), measured);
        Set<String> warnings = new LinkedHashSet<>(saved.warnings());
        warnings.removeIf(warning -> SweepWarnings.isOfRun(warning, measured));
        IntStream.range(0, points.size())
                .filter(i -> points.get(i).passed() != saved.points().get(i).passed())
                .forEach(i -> warnings.add(points.get(i).label() + " is now judged \""
                        + points.get(i).verdict()
                        + "\". The sweep's answer was written before that; go by the table."));
        warnings.addAll(SweepWarnings.of(points, measured));
        Sweep sweep = new Sweep(
                saved.format(),
                saved.kind(),
                saved.complete(),
                saved.answer(),
                saved.best(),
                points,
                List.copyOf(warnings),
                saved.settings(),
                startOf(measured),
                saved.answers());
        write(folder, sweep, measured);
        return sweep;
    }

    /** Also writes the run's own result and report again. */
    public static RunSummary summarize(ResultFolder run) throws IOException {
        RunAnalysis analysis = new RunAnalysis(run);
        RunReport.write(run, analysis);
        return RunSummary.of(analysis);
    }

    public static @Nullable Instant startOf(List<MeasuredPoint> measured) {
        return lines(measured, result -> List.of(result.start())).stream()
                .map(Line::item)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    private static String targets(Sweep sweep, List<MeasuredPoint> measured) {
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

    private static String events(Sweep sweep, List<MeasuredPoint> measured) {
        Columns<Line<Result.Event>> columns = start(sweep, lines(measured, Result::events));
        BiConsumer<String, ToDoubleFunction<Result.Event>> add =
                (name, figure) -> columns.add(name, line -> figure.applyAsDouble(line.item), Text::plain);
        columns.add(sweep.factors().contains("event") ? "event_name" : "event", line -> Csv.text(line.item.name()))
                .add("failed", line -> line.item.failed());
        add.accept("start_s", Result.Event::start);
        add.accept("duration_s", Result.Event::durationSeconds);
        add.accept("longest_stall_ms", Result.Event::longestStallMillis);
        add.accept("recovery_s", Result.Event::recoverySeconds);
        columns.add("failed_orders", line -> line.item.failedOrders())
                .add("lost_orders", line -> Objects.toString(line.item.lostOrders(), ""));
        for (Figure figure : Figure.values()) {
            String name = Quantity.of(figure).column();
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
        return columns.csv();
    }

    /** The report's table of events: medians of the runs, with their margins. */
    private static String eventSummary(Sweep sweep) {
        record Item(Sweep.Point point, Row row) {}
        Columns<Item> columns = new Columns<>(sweep.points().stream()
                        .flatMap(point -> point.events().stream()
                                .filter(row -> row.scope() == Subject.Scope.RUN)
                                .map(row -> new Item(point, row)))
                        .toList())
                .add("point", item -> Csv.text(item.point.label()));
        sweep.factors()
                .forEach(factor ->
                        columns.add(factor, item -> Csv.text(item.point.values().getOrDefault(factor, ""))));
        columns.add(
                        sweep.factors().contains("event") ? "event_name" : "event",
                        item -> Csv.text(String.valueOf(item.row.event())))
                .add("failed_runs", item -> item.row.value(Quantity.FAILED_RUNS), Text::plain);
        for (Quantity quantity : EnumSet.range(Quantity.DURATION, Quantity.OPM_AFTER_CHANGE)) {
            columns.add(quantity.column(), item -> item.row.value(quantity), Text::plain)
                    .add(quantity.column() + "_margin", item -> item.row.margin(quantity), Text::plain);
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
}
