package dvdstore.report.view;

import static java.util.stream.Collectors.joining;

import dvdstore.report.Comparison;
import dvdstore.report.Json;
import dvdstore.report.Result;
import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import dvdstore.report.Window;
import dvdstore.report.analysis.internal.Compared;
import dvdstore.report.analysis.internal.RunAnalysis;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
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
        return new Grid(
                4,
                List.of("result", "figure", "verdict", "margin from", "baseline", "value", "change", "margin"),
                comparison.differences().stream()
                        .map(d -> List.of(
                                d.name() + (d.point().isEmpty() ? "" : ", " + d.point()),
                                d.figure(),
                                d.verdict().toString(),
                                d.basis(),
                                Text.figure(d.baseline()),
                                Text.figure(d.value()),
                                Text.change(d.changePercent()),
                                Text.percent(d.marginPercent())))
                        .toList());
    }

    private static List<Chart> charts(List<Compared> sides) {
        if (sides.stream().allMatch(side -> side.points().size() == 1)) {
            return overTime(sides);
        }
        List<String> points = sides.stream()
                .flatMap(side -> side.points().keySet().stream())
                .distinct()
                .filter(point -> !Compared.ANSWERS.containsValue(point))
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .toList();
        BiFunction<String, ToDoubleFunction<Result.Figures>, Chart> chart = (title, figure) -> Chart.overNames(
                title,
                "load",
                points,
                sides.stream()
                        .map(side -> Chart.series(
                                side.name(),
                                points,
                                point -> side.points().getOrDefault(point, List.of()).stream()
                                        .mapToDouble(run -> figure.applyAsDouble(
                                                run.result().figures()))
                                        .average()
                                        .orElse(Double.NaN)))
                        .toList());
        return List.of(
                chart.apply("Orders a minute", Result.Figures::opm),
                chart.apply(
                        "p95 of the order response time, ms",
                        figures -> figures.orderMillis().p95()));
    }

    private static List<Chart> overTime(List<Compared> sides) {
        Function<Compared, RunAnalysis> run =
                side -> side.points().values().iterator().next().get(0);
        List<Window> steps = sides.stream()
                .map(run)
                .max(Comparator.comparingInt(each -> each.timeline().measured().length()))
                .orElseThrow()
                .chartSteps()
                .stream()
                .filter(step -> step.from() >= 0)
                .toList();
        List<Double> percentiles = List.of(10.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.9);
        return Stream.of(
                        new Chart(
                                "Orders a minute",
                                "time since the measurement started",
                                steps.stream()
                                        .map(step -> (step.from() + step.to()) / 2.0)
                                        .toList(),
                                List.of(),
                                sides.stream()
                                        .map(side -> Chart.series(
                                                side.name(),
                                                steps,
                                                step -> step.to()
                                                                > run.apply(side)
                                                                        .timeline()
                                                                        .measured()
                                                                        .to()
                                                        ? Double.NaN
                                                        : run.apply(side)
                                                                .timeline()
                                                                .opm(step)))
                                        .toList(),
                                List.of()),
                        Chart.overNames(
                                "Order response time, ms",
                                "percentile",
                                percentiles.stream().map(Text::plain).toList(),
                                sides.stream()
                                        .map(side ->
                                                Chart.series(side.name(), percentiles, run.apply(side)::orderMillisAt))
                                        .toList()))
                .filter(Chart::hasData)
                .toList();
    }
}
