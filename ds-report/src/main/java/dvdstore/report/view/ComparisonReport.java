package dvdstore.report.view;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Comparison;
import dvdstore.report.Estimate;
import dvdstore.report.Json;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.internal.Change;
import dvdstore.report.internal.Columns;
import dvdstore.report.view.internal.EventTables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The report of a comparison. */
public final class ComparisonReport {
    public static final String METHOD =
            "Margins are 95% confidence intervals, each for its own figure. One from blocks of a single run cannot see what varies from run to run; ds sweep --repeat can. Targets share one 5% risk of a false difference among them, and so do groups.";

    private static final int MOST_SAID = 6;

    private ComparisonReport() {}

    /** @deprecated takes the sides in their released form */
    @Deprecated
    public static void write(ResultFolder folder, List<Comparison.Side> sides, Comparison comparison)
            throws IOException {
        write(folder, comparison, sides.stream().map(Comparison.Side::compared).toList());
    }

    public static void write(ResultFolder folder, Comparison comparison, List<Compared> sides) throws IOException {
        folder.replace("compare.json", Json.prettyWith(comparison, "answer", answer(comparison)));
        new Document(
                        "DVD Store comparison",
                        String.join(" · ", comparison.names()),
                        answer(comparison),
                        List.of(),
                        comparison.warnings(),
                        List.of(
                                Document.Section.ofGrids(
                                        "Against " + comparison.names().get(0),
                                        METHOD,
                                        tables(comparison).toArray(Grid[]::new)),
                                Document.Section.ofCharts("Side by side", "", charts(sides, comparison))))
                .write(folder);
    }

    public static String answer(Comparison comparison) {
        Predicate<Comparison.Difference> isOpm =
                difference -> difference.figure().equals(Comparison.OPM);
        Stream<Comparison.Difference> parts = Stream.concat(comparison.groups().stream(), comparison.targets().stream())
                .filter(d -> isOpm.test(d)
                        && (d.verdict() == Comparison.Verdict.HIGHER || d.verdict() == Comparison.Verdict.LOWER))
                .sorted(Comparator.comparingDouble(d -> -Math.abs(d.changePercent())));
        return Stream.concat(
                        comparison.differences().stream()
                                .filter(isOpm)
                                .limit(MOST_SAID)
                                .map(d -> where(d) + " against "
                                        + comparison.names().get(0) + ": " + said(d)),
                        parts.limit(MOST_SAID)
                                .map(d -> "For " + d.subject()
                                        + (comparison.differences().stream()
                                                                .filter(isOpm)
                                                                .count()
                                                        > 1
                                                ? " in " + where(d)
                                                : "")
                                        + ", " + said(d)))
                .collect(joining(" "));
    }

    private static String where(Comparison.Difference d) {
        return d.name() + (d.point().isEmpty() ? "" : " at " + d.point());
    }

    private static String said(Comparison.Difference d) {
        return d.verdict().aboutOpm() + " ("
                + EventTables.withMargin(new Change(d.changePercent(), d.marginPercent(), d.verdict())) + ").";
    }

    /** The totals, and then those for groups, targets, steps and events that there are. */
    public static List<Grid> tables(Comparison comparison) {
        return Stream.of(
                        differences(comparison),
                        table("group", comparison.groups()),
                        table("target", comparison.targets()),
                        table("step", comparison.steps()),
                        table("event", comparison.events()))
                .filter(grid -> !grid.rows().isEmpty())
                .toList();
    }

    private static Chart overTime(List<Compared> sides) {
        ToIntFunction<RunAnalysis> seconds = run -> run.timeline().measured().length();
        RunAnalysis longest = sides.stream()
                .map(Compared::firstRun)
                .max(Comparator.comparingInt(seconds))
                .orElseThrow();
        List<Window> steps =
                longest.chartSteps().stream().filter(step -> step.from() >= 0).toList();
        List<Chart.Series> lines = new ArrayList<>();
        for (Compared side : sides) {
            Timeline timeline = side.firstRun().timeline();
            lines.add(Chart.series(
                    side.name(),
                    steps,
                    step -> step.to() > timeline.measured().to() ? Double.NaN : timeline.opm(step)));
        }
        return RunCharts.overTime("Orders a minute", steps, lines, List.of()).withYLabel("OPM");
    }

    private static Chart percentiles(List<Compared> sides) {
        List<Double> shown = List.of(10.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.9);
        return RunCharts.overPercentiles(
                shown,
                sides.stream()
                        .map(side -> Chart.series(side.name(), shown, side.firstRun()::orderMillisAt))
                        .toList());
    }

    public static Grid differences(Comparison comparison) {
        return table("", comparison.differences());
    }

    /** @param subject what its rows are of; empty for the totals */
    private static Grid table(String subject, List<Comparison.Difference> differences) {
        Columns<Comparison.Difference> columns = new Columns<>(differences)
                .add("result", d -> d.name() + (d.point().isEmpty() ? "" : ", " + d.point()));
        if (!subject.isEmpty()) {
            columns.add(subject, Comparison.Difference::subject);
        }
        columns.add("figure", Comparison.Difference::figure)
                .add("verdict", Comparison.Difference::verdict)
                .add("margin from", Comparison.Difference::basis);
        int textColumns = columns.header().size();
        columns.add("baseline", Comparison.Difference::baseline, Text::figure)
                .add("value", Comparison.Difference::value, Text::figure)
                .add("change", Comparison.Difference::changePercent, Text::change)
                .add("margin", Comparison.Difference::marginPercent, Text::percent);
        return RunTables.grid(textColumns, columns)
                .withCaption(subject.isEmpty() ? "All targets together" : "Each " + subject);
    }

    private static List<Chart> charts(List<Compared> sides, Comparison comparison) {
        boolean runs = sides.stream().allMatch(side -> side.points().size() == 1);
        List<Plot.Value> byTarget = comparison.targets().stream()
                .filter(d -> runs && d.figure().equals(Comparison.OPM))
                .map(d -> new Plot.Value(d.subject(), d.name(), d.changePercent(), d.marginPercent()))
                .toList();
        Stream<Chart> all = runs
                ? Stream.of(overTime(sides), percentiles(sides))
                : Stream.of(
                        overPoints("Orders a minute", "OPM", Result.Figures::opm, sides),
                        overPoints(
                                "Order response time (p95)",
                                "ms",
                                figures -> figures.orderMillis().p95(),
                                sides));
        return Stream.concat(all, Stream.of(Plot.of("Change in the OPM of each target", "target", "%", byTarget)))
                .filter(Chart::hasData)
                .toList();
    }

    private static Chart overPoints(
            String title, String unit, ToDoubleFunction<Result.Figures> figure, List<Compared> sides) {
        List<Plot.Value> values = new ArrayList<>();
        sides.forEach(side -> side.points().forEach((point, runs) -> {
            Estimate estimate = Estimate.ofRepeats(runs.stream()
                    .mapToDouble(run -> figure.applyAsDouble(run.result().figures()))
                    .toArray());
            if (!Compared.isAnswer(point)) {
                values.add(new Plot.Value(point, side.name(), estimate.value(), estimate.margin()));
            }
        }));
        values.sort(Comparator.comparing((Plot.Value value) -> value.x().replaceAll("\\d+", ""))
                .thenComparing(value -> value.x().length())
                .thenComparing(Plot.Value::x));
        return Plot.of(title, "load", unit, values);
    }
}
