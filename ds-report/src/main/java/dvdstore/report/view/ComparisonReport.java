package dvdstore.report.view;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Comparison;
import dvdstore.report.Json;
import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import dvdstore.report.Timeline;
import dvdstore.report.Window;
import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.RunAnalysis;
import dvdstore.report.internal.Columns;
import dvdstore.report.internal.Figure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The report of a comparison. */
public final class ComparisonReport {
    public static final String METHOD =
            "Margins are 95% confidence intervals, each for its own figure. One from blocks of a single run cannot see what varies from run to run; ds sweep --repeat can.";

    private ComparisonReport() {}

    /** @deprecated takes the sides in their released form */
    @Deprecated
    public static void write(ResultFolder folder, List<Comparison.Side> sides, Comparison comparison)
            throws IOException {
        write(folder, comparison, sides.stream().map(Comparison.Side::compared).toList());
    }

    public static void write(ResultFolder folder, Comparison comparison, List<Compared> sides) throws IOException {
        folder.replace("compare.json", Json.pretty(comparison));
        new Document(
                        "DVD Store comparison",
                        String.join(" · ", comparison.names()),
                        answer(comparison),
                        List.of(),
                        comparison.warnings(),
                        List.of(
                                Document.Section.ofGrids(
                                        "Against " + comparison.names().get(0), METHOD, differences(comparison)),
                                Document.Section.ofCharts("Side by side", "", charts(sides))))
                .write(folder);
    }

    public static String answer(Comparison comparison) {
        return comparison.differences().stream()
                .filter(difference -> difference.figure().equals(Comparison.OPM))
                .limit(6)
                .map(d -> d.name() + (d.point().isEmpty() ? "" : " at " + d.point()) + " against "
                        + comparison.names().get(0) + ": "
                        + d.verdict().aboutOpm() + " ("
                        + Text.change(d.changePercent())
                        + (Double.isFinite(d.marginPercent()) ? " +/- " + Text.percent(d.marginPercent()) : "") + ").")
                .collect(joining(" "));
    }

    public static Grid differences(Comparison comparison) {
        return RunTables.grid(
                4,
                new Columns<>(comparison.differences())
                        .add("result", d -> d.name() + (d.point().isEmpty() ? "" : ", " + d.point()))
                        .add("figure", Comparison.Difference::figure)
                        .add("verdict", Comparison.Difference::verdict)
                        .add("margin from", Comparison.Difference::basis)
                        .add("baseline", Comparison.Difference::baseline, Text::figure)
                        .add("value", Comparison.Difference::value, Text::figure)
                        .add("change", Comparison.Difference::changePercent, Text::change)
                        .add("margin", Comparison.Difference::marginPercent, Text::percent));
    }

    private static List<Chart> charts(List<Compared> sides) {
        return sides.stream().allMatch(side -> side.points().size() == 1)
                ? Stream.of(overTime(sides), percentiles(sides))
                        .filter(Chart::hasData)
                        .toList()
                : List.of(
                        overPoints("Orders a minute", Figure.OPM, sides),
                        overPoints("p95 of the order response time, ms", Figure.P95, sides));
    }

    private static Chart overPoints(String title, Figure figure, List<Compared> sides) {
        List<String> points = sides.stream()
                .flatMap(side -> side.points().keySet().stream())
                .distinct()
                .filter(point -> !Compared.ANSWERS.containsValue(point))
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
        Function<Compared, Chart.Series> line = side -> Chart.series(
                side.name(), points, point -> side.estimate(point, figure).value());
        return Chart.overNames(title, "load", points, sides.stream().map(line).toList());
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
        return RunCharts.overTime("Orders a minute", steps, lines, List.of());
    }

    private static Chart percentiles(List<Compared> sides) {
        List<Double> shown = List.of(10.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.9);
        return RunCharts.overPercentiles(
                shown,
                sides.stream()
                        .map(side -> Chart.series(side.name(), shown, side.firstRun()::orderMillisAt))
                        .toList());
    }
}
